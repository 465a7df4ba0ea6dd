import type { LayoutNode } from './layout.ts';
import type { Position, Range } from './offsets.ts';
import type { Page } from './page.ts';

/** The words of a page's article: enough to search it and quote it, with no HTML to parse. */
export interface ArticleText {
  /** The page's text up to the article's end. What precedes the article is blank, so positions hold. */
  readonly source: string;
  readonly start: Position;
  /** The scripts and styles within it, as indexes into `source`. */
  readonly code: readonly Range<number>[];
}

export function articleText({ text, body, layout }: Page): ArticleText {
  const start = text.position(body.start);
  const blank = '\n'.repeat(start.line) + ' '.repeat(start.offset);
  const shift = blank.length - body.start;
  const code: Range<number>[] = [];
  const visit = (node: LayoutNode): void => {
    if (node.kind === 'code') code.push({ start: node.start + shift, end: node.end + shift });
    else node.children.forEach(visit);
  };
  if (layout) visit(layout);
  return { source: blank + text.slice(body), start, code };
}

/** The source with spaces in place of what a reader never sees. */
export function visibleText({ source, code }: ArticleText): string {
  let visible = '';
  for (const { start, end } of code) {
    visible += source.slice(visible.length, start) + ' '.repeat(end - start);
  }
  return visible + source.slice(visible.length);
}
