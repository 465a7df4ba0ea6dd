import type { LayoutKind, LayoutNode } from '../corpus/layout.ts';
import type { TextIndex, TextRange } from '../corpus/offsets.ts';

/** What the layout says about a stretch of text. */
export interface Surroundings {
  /** The kind of box, such as `infobox` or `navbox`: the class of the outermost one. */
  readonly box: string;
  /** The nearest heading above, and the nearest top-level one. Empty in the lead. */
  readonly section: string;
  readonly chapter: string;
  readonly rowHeader: string;
  readonly columnHeader: string;
  /** For a table inside a cell, that cell's column header. */
  readonly outerHeader: string;
  readonly column: number;
  /** The innermost paragraph, cell, list item or heading. */
  readonly block?: LayoutNode;
  readonly link?: LayoutNode;
  readonly emphasis?: LayoutNode;
  /** The innermost element inside the block that has a CSS class. */
  readonly styled?: LayoutNode;
}

/** Text between two neighbouring edges of elements. */
export interface Stretch extends TextRange {
  readonly surroundings: Surroundings;
  /** Whether a block or a line break begins or ends just before it. */
  readonly parted: boolean;
  readonly isCode: boolean;
}

const BLOCKS = new Set<LayoutKind>([
  'paragraph',
  'heading',
  'caption',
  'header',
  'cell',
  'item',
  'term',
  'definition',
]);
const EMPHASES = new Set<LayoutKind>(['bold', 'italic', 'superscript', 'subscript']);
/** MediaWiki's own elements around the whole article and around a heading, which are no boxes. */
const WRAPPER = /^mw-(?:content|body|parser-output|heading)/;
const HEADER_LENGTH = 24;
/** Real tables are far narrower. It bounds the work on one with huge column spans. */
const MAX_COLUMNS = 200;

/** With every field, so that all surroundings have one shape and are quick to copy. */
const OUTSIDE: Surroundings = {
  box: '',
  section: '',
  chapter: '',
  rowHeader: '',
  columnHeader: '',
  outerHeader: '',
  column: 0,
  block: undefined,
  link: undefined,
  emphasis: undefined,
  styled: undefined,
};

/** Flattens a layout into stretches that cover it in order. */
export function stretchesOf(layout: LayoutNode, text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let headings = { section: '', chapter: '' };
  let parted = true;
  const label = (node: LayoutNode): string =>
    text
      .slice(node.start, node.end)
      .replace(/\[.*?\]|\s/g, '')
      .slice(0, HEADER_LENGTH);

  function visit(node: LayoutNode, outer: Surroundings, cells?: CellHeaders): void {
    const headers = cells?.get(node);
    const inner = headers ? { ...enter(node, outer), ...headers } : enter(node, outer);
    const innerCells = node.kind === 'table' ? cellHeaders(node, label) : cells;
    const parts = BLOCKS.has(node.kind) || node.kind === 'block' || node.kind === 'break';
    const add = (start: TextIndex, end: TextIndex): void => {
      if (start >= end) return;
      const surroundings = { ...inner, section: headings.section, chapter: headings.chapter };
      stretches.push({ start, end, surroundings, parted, isCode: node.kind === 'code' });
      parted = false;
    };
    parted ||= parts;
    let at = node.start;
    for (const child of node.children) {
      add(at, child.start);
      visit(child, inner, innerCells);
      at = child.end;
    }
    add(at, node.end);
    parted ||= parts;
    if (node.kind === 'heading' && !inner.box) {
      const section = label(node);
      headings = { section, chapter: node.level! <= 2 ? section : headings.chapter };
    }
  }

  visit(layout, OUTSIDE);
  return stretches;
}

function enter(node: LayoutNode, outer: Surroundings): Surroundings {
  const [className] = node.classes;
  if (BLOCKS.has(node.kind)) return { ...outer, block: node, styled: undefined };
  if (node.kind === 'table') {
    return { ...outer, box: outer.box || className || 'table', outerHeader: outer.columnHeader };
  }
  if (node.kind === 'block') {
    return outer.box || !className || WRAPPER.test(className)
      ? outer
      : { ...outer, box: className };
  }
  if (node.kind === 'link') return { ...outer, link: node };
  if (EMPHASES.has(node.kind)) return { ...outer, emphasis: node };
  return className && node.kind === 'inline' ? { ...outer, styled: node } : outer;
}

type CellHeaders = Map<LayoutNode, Pick<Surroundings, 'rowHeader' | 'columnHeader' | 'column'>>;

/** A row of headers alone heads its columns. Any other header heads the rest of its row. */
function cellHeaders(table: LayoutNode, label: (node: LayoutNode) => string): CellHeaders {
  const found: CellHeaders = new Map();
  const columnHeaders: string[] = [];
  const busyUntilRow: number[] = [];
  const rows = table.children.filter((child) => child.kind === 'row');
  rows.forEach(({ children }, row) => {
    const cells = children.filter(({ kind }) => kind === 'cell' || kind === 'header');
    const headsColumns = cells.every((cell) => cell.kind === 'header');
    let rowHeader = '';
    let column = 0;
    for (const cell of cells) {
      while (busyUntilRow[column] > row) column++;
      found.set(cell, { rowHeader, columnHeader: columnHeaders[column] ?? '', column });
      // Some infoboxes set their headers as bold cells, so the first cell serves without a header.
      if (!headsColumns && (cell.kind === 'header' || column === 0)) rowHeader = label(cell);
      for (const end = Math.min(column + cell.colSpan!, MAX_COLUMNS); column < end; column++) {
        busyUntilRow[column] = row + cell.rowSpan!;
        if (headsColumns) columnHeaders[column] = label(cell);
      }
    }
  });
  return found;
}
