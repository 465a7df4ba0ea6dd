import { Parser } from 'htmlparser2';
import type { LayoutKind, LayoutNode } from './layout.ts';
import {
  bisect,
  Lines,
  type HtmlIndex,
  type Range,
  type TextIndex,
  type TextRange,
} from './offsets.ts';

const TAGS_OF_KIND: Partial<Record<LayoutKind, string>> = {
  block: 'div center blockquote pre dl figure figcaption section',
  paragraph: 'p',
  heading: 'h1 h2 h3 h4 h5 h6',
  table: 'table',
  caption: 'caption',
  row: 'tr',
  header: 'th',
  cell: 'td',
  list: 'ul',
  numberedList: 'ol',
  item: 'li',
  term: 'dt',
  definition: 'dd',
  break: 'br hr',
  link: 'a',
  bold: 'b strong',
  italic: 'i em',
  superscript: 'sup',
  subscript: 'sub',
  inline: 'span small big cite rt rp',
  code: 'script style',
};
const KIND_OF_TAG = new Map(
  Object.entries(TAGS_OF_KIND).flatMap(([kind, tags]) =>
    tags.split(' ').map((tag) => [tag, kind as LayoutKind] as const),
  ),
);
/** Deeper elements join their parent, so that walking a layout cannot overflow the stack. */
const MAX_DEPTH = 200;
/** HTML's own limit on `colspan`. */
const MAX_CELL_SPAN = 1000;

interface OpenNode extends LayoutNode {
  end: TextIndex;
  children: LayoutNode[];
}

/** A page's HTML, read in one pass into its plain text, its layout and the map between them. */
export class HtmlSource {
  /** The HTML without comments and tags, with entities decoded. */
  readonly text: string;
  /** The article, or the whole page if it is not MediaWiki's. */
  readonly layout: LayoutNode;
  readonly lines: Lines<HtmlIndex>;
  /** The text is a sequence of runs: literal stretches of the HTML, and single entities. */
  private readonly textStarts: number[] = [];
  private readonly htmlStarts: number[] = [];
  private readonly htmlEnds: number[] = [];

  constructor(html: string) {
    let text = '';
    const here = (): TextIndex => text.length as TextIndex;
    const root: OpenNode = {
      kind: 'article',
      classes: [],
      start: here(),
      end: here(),
      children: [],
    };
    const open = [root];
    const madeNode: boolean[] = [];
    let article: OpenNode | undefined;
    let footer: TextIndex | undefined;

    const parser = new Parser({
      ontext: (run) => {
        this.textStarts.push(text.length);
        this.htmlStarts.push(parser.startIndex);
        this.htmlEnds.push(parser.endIndex + 1);
        text += run;
      },
      onopentag: (tag, attributes) => {
        const kind = open.length < MAX_DEPTH ? KIND_OF_TAG.get(tag) : undefined;
        madeNode.push(kind !== undefined);
        if (!kind) return;
        const node = openNode(kind, tag, attributes, here());
        if (attributes.id === 'mw-content-text') article ??= node;
        if (node.classes.includes('printfooter')) footer ??= here();
        open[open.length - 1].children.push(node);
        open.push(node);
      },
      onclosetag: () => {
        if (madeNode.pop()) open.pop()!.end = here();
      },
    });
    parser.end(html);
    root.end = here();

    this.textStarts.push(text.length);
    this.text = text;
    this.lines = new Lines(html);
    // Stray closing tags in an article can end its element early; the footer marks its real end.
    const { start, end } = article ?? root;
    const body = { start, end: article && footer && footer > start ? footer : end };
    this.layout = { kind: 'article', classes: [], ...body, children: nodesWithin(root, body) };
  }

  /** The markup from a value's first character to its last. The range must not be empty. */
  toHtml({ start, end }: TextRange): Range<HtmlIndex> {
    const { textStarts, htmlStarts, htmlEnds } = this;
    const first = bisect(htmlStarts.length, (run) => textStarts[run + 1] > start);
    const last = bisect(htmlStarts.length, (run) => textStarts[run + 1] >= end);
    const from = htmlStarts[first] + (this.isEntity(first) ? 0 : start - textStarts[first]);
    const to = htmlEnds[last] - (this.isEntity(last) ? 0 : textStarts[last + 1] - end);
    return { start: from as HtmlIndex, end: to as HtmlIndex };
  }

  /** The text that a stretch of markup gives. Undefined if it gives none. */
  toText({ start, end }: Range<HtmlIndex>): TextRange | undefined {
    const { textStarts, htmlStarts, htmlEnds } = this;
    const first = bisect(htmlStarts.length, (run) => htmlEnds[run] > start);
    const last = bisect(htmlStarts.length, (run) => htmlStarts[run] >= end) - 1;
    if (first > last || start >= end) return undefined;
    const skipped = this.isEntity(first) ? 0 : Math.max(0, start - htmlStarts[first]);
    const left = this.isEntity(last) ? 0 : Math.max(0, htmlEnds[last] - end);
    return {
      start: (textStarts[first] + skipped) as TextIndex,
      end: (textStarts[last + 1] - left) as TextIndex,
    };
  }

  private isEntity(run: number): boolean {
    const textLength = this.textStarts[run + 1] - this.textStarts[run];
    return this.htmlEnds[run] - this.htmlStarts[run] !== textLength;
  }
}

function openNode(
  kind: LayoutKind,
  tag: string,
  attributes: Record<string, string | undefined>,
  start: TextIndex,
): OpenNode {
  const classes = attributes.class?.match(/\S+/g) ?? [];
  // Whole literals: spreading a shared one took longer than tokenising the page.
  if (kind === 'heading')
    return { kind, classes, start, end: start, level: Number(tag[1]), children: [] };
  if (kind !== 'header' && kind !== 'cell')
    return { kind, classes, start, end: start, children: [] };
  const [colSpan, rowSpan] = [attributes.colspan, attributes.rowspan].map((count) =>
    Math.min(Math.max(parseInt(count ?? '') || 1, 1), MAX_CELL_SPAN),
  );
  return { kind, classes, start, end: start, colSpan, rowSpan, children: [] };
}

/** The outermost nodes that lie wholly inside a range. */
function nodesWithin(parent: LayoutNode, range: TextRange): LayoutNode[] {
  return parent.children.flatMap((node) => {
    if (node.end <= range.start || node.start >= range.end) return [];
    return node.start >= range.start && node.end <= range.end ? [node] : nodesWithin(node, range);
  });
}
