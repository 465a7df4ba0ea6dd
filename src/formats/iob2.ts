import { bisect, comparePositions, type Position } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';
import { compareSpans, type Span } from '../corpus/span.ts';

export function iob2Header(attributes: readonly string[]): string {
  return `${['token', 'page_id', 'line_id', 'start', 'end', ...attributes.map(cell)].join('\t')}\n`;
}

/**
 * One page as a token a row and a column of tags for each attribute, with a blank row after each
 * line. A span widens to its tokens. `lost` counts the spans that a column cannot hold, because
 * they cover no token or share one with an earlier span of their attribute. The column of an
 * `unreviewed` attribute has CoNLL's `_`, for "not known", in place of O.
 */
export function iob2Page(
  pageId: string,
  lines: readonly (readonly Token[])[],
  spans: readonly Span[],
  attributes: readonly string[],
  unreviewed: readonly string[] = [],
): { text: string; lost: number } {
  const tokens = lines.flatMap((own, line) => own.map((token) => ({ ...token, line })));
  const edge = (nth: number, side: 'start' | 'end'): Position => ({
    line: tokens[nth].line,
    offset: tokens[nth][side],
  });
  const outside: string[] = attributes.map((name) => (unreviewed.includes(name) ? '_' : 'O'));
  const tags = tokens.map(() => [...outside]);
  let lost = 0;
  for (const { attribute, start, end } of spans.toSorted(compareSpans)) {
    const column = attributes.indexOf(attribute);
    const first = bisect(tokens.length, (nth) => comparePositions(edge(nth, 'end'), start) > 0);
    const after = bisect(tokens.length, (nth) => comparePositions(edge(nth, 'start'), end) >= 0);
    if (first >= after || tags[first][column] !== outside[column]) lost++;
    else {
      for (let nth = first; nth < after; nth++) {
        tags[nth][column] = `${nth === first ? 'B' : 'I'}-${cell(attribute)}`;
      }
    }
  }

  const id = cell(pageId);
  const rows = tokens.map(({ text, line, start, end }, nth) => {
    // A span that crosses a line end keeps its lines together, as I may not open a sentence.
    const goesOn = tokens[nth + 1]?.line === line || tags[nth + 1]?.some((tag) => tag[0] === 'I');
    const cells = [cell(text), id, line, start, end, ...tags[nth]];
    return cells.join('\t') + (goesOn ? '\n' : '\n\n');
  });
  return { text: rows.join(''), lost };
}

/** Readers of this format split rows at any white space. */
function cell(text: string): string {
  return text.replace(/[\s\p{Cc}]/gu, '_') || '_';
}
