import { bisect, comparePositions, type Position } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';
import { compareSpans, type Span } from '../corpus/span.ts';

export function iob2Header(attributes: readonly string[]): string {
  return row(['token', 'page_id', 'line_id', 'start', 'end', ...attributes]);
}

/**
 * One page as a token a row and a column of tags for each attribute, with a blank row after each
 * line. A span widens to its tokens. `lost` counts the spans that a column cannot hold, because
 * they cover no token or share one with an earlier span of their attribute.
 */
export function iob2Page(
  pageId: string,
  lines: readonly (readonly Token[])[],
  spans: readonly Span[],
  attributes: readonly string[],
): { text: string; lost: number } {
  const tokens = lines.flatMap((own, line) => own.map((token) => ({ ...token, line })));
  const edge = (nth: number, side: 'start' | 'end'): Position => ({
    line: tokens[nth].line,
    offset: tokens[nth][side],
  });
  const tags = tokens.map(() => attributes.map(() => 'O'));
  let lost = 0;
  for (const { attribute, start, end } of spans.toSorted(compareSpans)) {
    const column = attributes.indexOf(attribute);
    const first = bisect(tokens.length, (nth) => comparePositions(edge(nth, 'end'), start) > 0);
    const after = bisect(tokens.length, (nth) => comparePositions(edge(nth, 'start'), end) >= 0);
    if (first >= after || tags[first][column] !== 'O') lost++;
    else {
      for (let nth = first; nth < after; nth++) {
        tags[nth][column] = `${nth === first ? 'B' : 'I'}-${attribute}`;
      }
    }
  }

  const rows = tokens.map(({ text, line, start, end }, nth) => {
    // A span that crosses a line end keeps its lines together, as I may not open a sentence.
    const goesOn = tokens[nth + 1]?.line === line || tags[nth + 1]?.some((tag) => tag[0] === 'I');
    return row([text, pageId, line, start, end, ...tags[nth]]) + (goesOn ? '' : '\n');
  });
  return { text: rows.join(''), lost };
}

/** Readers of this format split rows at any white space. */
function row(cells: readonly (string | number)[]): string {
  return `${cells.map((cell) => String(cell).replace(/[\s\p{Cc}]/gu, '_') || '_').join('\t')}\n`;
}
