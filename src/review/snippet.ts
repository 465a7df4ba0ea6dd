import { bisect, type Position, type Range, type TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import { stretchesOf, type Stretch } from '../extract/surroundings.ts';

/**
 * A span in its context, to be read away from its page. `\n` stands for the end of a line, a cell
 * or a paragraph. A context that is cut short has `…` at that end.
 */
export interface SnippetText {
  readonly before: string;
  /** Empty if the page has no such place, as after its file was replaced by a shorter one. */
  readonly quote: string;
  readonly after: string;
  /** The section, column header and row header that it lies under, as far as the layout has them. */
  readonly headings: readonly string[];
}

type Piece = Pick<Stretch, 'start' | 'end' | 'parted' | 'isCode'>;

/** About half a line of a list. */
const USUAL_REACH = 30;
/** Markup leaves runs of white space, so this many times the reach is read. */
const SLACK = 4;

const knownStretches = new WeakMap<Page, readonly Stretch[]>();

/** `reach` is the most characters on each side. Further spans of a page cost next to nothing. */
export function snippetOf(page: Page, span: Range<Position>, reach = USUAL_REACH): SnippetText {
  const range = page.text.indexes(span);
  if (!range) return { before: '', quote: '', after: '', headings: [] };
  const { source } = page.text;
  const inBody = page.body.start <= range.start && range.end <= page.body.end;
  const bounds = inBody ? page.body : ({ start: 0, end: source.length } as TextRange);
  const stretches = inBody ? stretchesIn(page) : [];
  const pieces = stretches.length > 0 ? stretches : [{ ...bounds, parted: false, isCode: false }];

  const from = Math.max(range.start - SLACK * reach, bounds.start);
  const to = Math.min(range.end + SLACK * reach, bounds.end);
  const before = Array.from(readable(source, pieces, from, range.start).trimStart());
  const after = Array.from(readable(source, pieces, range.end, to).trimEnd());
  const { section, columnHeader, rowHeader } =
    stretches[indexAt(stretches, range.start)]?.surroundings ?? {};
  return {
    before: (before.length > reach ? '…' : '') + before.slice(-reach).join(''),
    quote: page.text.slice(range),
    after: after.slice(0, reach).join('') + (after.length > reach ? '…' : ''),
    headings: [...new Set([section, columnHeader, rowHeader])].flatMap((name) => name || []),
  };
}

function stretchesIn(page: Page): readonly Stretch[] {
  if (!knownStretches.has(page)) {
    knownStretches.set(page, page.layout ? stretchesOf(page.layout, page.text.source) : []);
  }
  return knownStretches.get(page)!;
}

function indexAt(pieces: readonly Piece[], index: number): number {
  return bisect(pieces.length, (nth) => pieces[nth].end > index);
}

/** The text between two indexes, without scripts and styles, and with its white space tidied. */
function readable(source: string, pieces: readonly Piece[], from: number, to: number): string {
  let text = '';
  for (let nth = indexAt(pieces, from); nth < pieces.length && pieces[nth].start <= to; nth++) {
    const { start, end, parted, isCode } = pieces[nth];
    if (parted && start >= from) text += '\n';
    if (!isCode) text += source.slice(Math.max(start, from), Math.min(end, to));
  }
  // An index may fall inside a character, whose other half would show as a box.
  return text
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '));
}
