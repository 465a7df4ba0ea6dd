/** The rows of a page's infoboxes, which give values before any model can. */
import type { LayoutNode } from '../corpus/layout.ts';
import type { TextIndex, TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';

export interface InfoboxRow {
  readonly header: string;
  readonly values: readonly TextRange[];
}

const LONGEST_HEADER = 24;
/** Anything longer is a description. */
const LONGEST_VALUE = 60;
const INLINE = new Set<LayoutNode['kind']>(['link', 'bold', 'italic', 'subscript', 'inline']);
/** Marks the edge of a value in a copy of a cell's text. */
const EDGE = '\n';
const REMARK = /[（(][^（()）]*[）)]|\[[^[\]]*\]/g;
const SEPARATOR = /[、；;]|[,，](?!\d)|\s[/／]\s/g;
const VALUE = /\S(?:.*\S)?/g;
const TITLE = /(?<=『)[^『』\n]+(?=』)/g;
const MEANINGFUL = /[\p{L}\p{N}]/u;

/** In reading order. A page without layout has none. */
export function infoboxRows({ layout, text }: Page): InfoboxRow[] {
  const rows: InfoboxRow[] = [];
  const visit = (node: LayoutNode, isInBox: boolean): void => {
    const cells = node.children.filter(({ kind }) => kind === 'header' || kind === 'cell');
    if (isInBox && node.kind === 'row' && cells.length === 2 && cells[1].kind === 'cell') {
      const header = headerOf(cells[0], text.source);
      const values = valuesOf(cells[1], text.source);
      const isHeader = MEANINGFUL.test(header) && header.length <= LONGEST_HEADER;
      if (isHeader && values.length > 0) rows.push({ header, values });
    }
    const isBox = node.classes.some((name) => name.startsWith('infobox'));
    for (const child of node.children) visit(child, isInBox || isBox);
  };
  if (layout) visit(layout, false);
  return rows;
}

function headerOf(cell: LayoutNode, source: string): string {
  return withEdges(cell, source)
    .replace(/\s+/g, ' ')
    .replace(/(?<!\w) | (?!\w)|[:：]\s*$/g, '')
    .normalize('NFKC');
}

/** A cell's lines, items, titles and enumerated parts, without notes and remarks in brackets. */
function valuesOf(cell: LayoutNode, source: string): TextRange[] {
  const blank = (found: string): string => EDGE.repeat(found.length);
  const text = withEdges(cell, source).replace(REMARK, blank);
  const edges = [...breaksIn(cell), cell.end];
  return edges.flatMap((end, nth) => {
    const from = edges[nth - 1] ?? cell.start;
    const part = text.slice(from - cell.start, end - cell.start);
    const isTitles = part.trimStart().startsWith('『');
    return [...(isTitles ? part.matchAll(TITLE) : part.replace(SEPARATOR, blank).matchAll(VALUE))]
      .filter(([value]) => value.length <= LONGEST_VALUE && MEANINGFUL.test(value))
      .map(({ 0: value, index }) => ({
        start: (from + index) as TextIndex,
        end: (from + index + value.length) as TextIndex,
      }));
  });
}

/** A node's text at its own length, with edges in place of notes, scripts and inner tables. */
function withEdges(node: LayoutNode, source: string): string {
  const own = source.slice(node.start, node.end);
  const isNote = node.kind === 'superscript' && /[[※*†]/.test(own);
  if (isNote || node.kind === 'code' || node.kind === 'table') return EDGE.repeat(own.length);
  let text = '';
  for (const child of node.children) {
    text += source.slice(node.start + text.length, child.start) + withEdges(child, source);
  }
  return text + own.slice(text.length);
}

/** Line breaks and items may part values with no character between them. */
function breaksIn(node: LayoutNode): TextIndex[] {
  return node.children.flatMap((child) =>
    INLINE.has(child.kind) || child.kind === 'superscript'
      ? breaksIn(child)
      : [child.start, ...breaksIn(child), child.end],
  );
}
