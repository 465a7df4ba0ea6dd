import type { TextIndex, TextRange } from '../corpus/offsets.ts';

export type Edge = 'start' | 'end';

/** A character is what a reader takes as one: 𠮷, 葛 with a variation selector, a joined emoji. */
const segmenter = new Intl.Segmenter('ja', { granularity: 'grapheme' });

const isSpace = (unit: string | undefined): boolean => unit !== undefined && /\s/.test(unit);

/** A range without white space at its ends, widened to whole characters. Undefined if blank. */
export function tidyRange(text: string, range: TextRange): TextRange | undefined {
  let { start, end }: Record<Edge, number> = range;
  while (start < end && isSpace(text[start])) start++;
  while (start < end && isSpace(text[end - 1])) end--;
  if (start >= end) return undefined;
  return { start: characterAt(text, start).start, end: characterAt(text, end - 1).end };
}

/** Puts one edge at an index. Undefined if that leaves no character. */
export function placeEdge(
  text: string,
  range: TextRange,
  edge: Edge,
  index: number,
): TextRange | undefined {
  if (index < 0 || index > text.length) return undefined;
  return tidyRange(text, { start: range.start, end: range.end, [edge]: index as TextIndex });
}

/** Moves one edge by a character, passing over white space. Undefined if it cannot move. */
export function nudgeEdge(
  text: string,
  range: TextRange,
  edge: Edge,
  step: 1 | -1,
): TextRange | undefined {
  for (let index = range[edge] + step; ; index += step) {
    const moved = placeEdge(text, range, edge, index);
    if (!moved || (moved[edge] - range[edge]) * step > 0) return moved;
  }
}

/** The line that holds an index, without its line end. */
export function lineAround(text: string, index: number): TextRange {
  const start = index > 0 ? text.lastIndexOf('\n', index - 1) + 1 : 0;
  const end = text.indexOf('\n', index);
  return { start, end: end < 0 ? text.length : end } as TextRange;
}

function characterAt(text: string, index: number): TextRange {
  // Segmenting copies its text, and no character crosses a line end, so one line is enough.
  const { start: from, end: to } = lineAround(text, index);
  const found = segmenter.segment(text.slice(from, to)).containing(index - from)!;
  const start = from + found.index;
  return { start: start as TextIndex, end: (start + found.segment.length) as TextIndex };
}
