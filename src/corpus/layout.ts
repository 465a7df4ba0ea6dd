import type { TextRange } from './offsets.ts';

export type LayoutKind =
  | 'article'
  | 'block'
  | 'paragraph'
  | 'heading'
  | 'table'
  | 'caption'
  | 'row'
  | 'header'
  | 'cell'
  | 'list'
  | 'numberedList'
  | 'item'
  | 'term'
  | 'definition'
  | 'break'
  | 'link'
  | 'bold'
  | 'italic'
  | 'superscript'
  | 'subscript'
  | 'inline'
  /** Scripts and styles: SHINRA's plain text keeps them, but nobody reads them. */
  | 'code';

/**
 * A page's structure, laid over its plain text. Children are in order, lie within their parent and
 * never overlap. It holds no markup and no address, so drawing it can run and fetch nothing.
 */
export interface LayoutNode extends TextRange {
  readonly kind: LayoutKind;
  /** The element's CSS classes, such as `infobox`, `navbox` or `latitude`. */
  readonly classes: readonly string[];
  /** Headings only: 1 to 6. */
  readonly level?: number;
  /** Headers and cells only. */
  readonly colSpan?: number;
  readonly rowSpan?: number;
  readonly children: readonly LayoutNode[];
}
