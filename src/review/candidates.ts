/** What the spans that a model thinks possible, suggested or not, can tell a reviewer. */
import { bisect, type TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import type { Suggestion } from '../corpus/span.ts';
import { shownMarks, type Annotations, type Mark } from './merge.ts';

/** A span that the model thinks possible, with its place in the text. */
export interface PlacedCandidate extends Suggestion {
  readonly range: TextRange;
}

/** A list of spans less likely than this takes longer to read than they take to add. */
const LEAST_DOUBTFUL = 0.01;

export function placeCandidates(page: Page, spans: readonly Suggestion[]): PlacedCandidate[] {
  return spans.flatMap((span) => {
    const range = page.text.indexes(span);
    return range ? { ...span, range } : [];
  });
}

/** The candidates that a page would show if they were suggested, the likeliest first. */
export function doubtfulMarks(annotations: Annotations, candidates: readonly Suggestion[]): Mark[] {
  const shown = new Set(shownMarks(annotations).map(({ key }) => key));
  const suggestions = candidates.filter(({ confidence }) => confidence >= LEAST_DOUBTFUL);
  return shownMarks({ ...annotations, suggestions })
    .filter(({ key }) => !shown.has(key))
    .sort((a, b) => b.confidence! - a.confidence!);
}

/** How well each attribute suits a range. A candidate counts for less the worse it fits the range. */
export function attributeScores(
  candidates: readonly PlacedCandidate[],
  { start, end }: TextRange,
): Map<string, number> {
  const scores = new Map<string, number>();
  for (const { attribute, range, confidence } of candidates) {
    const shared = Math.min(end, range.end) - Math.max(start, range.start);
    if (shared <= 0) continue;
    const fit = shared / (Math.max(end, range.end) - Math.min(start, range.start));
    scores.set(attribute, (scores.get(attribute) ?? 0) + confidence * fit ** 2);
  }
  return scores;
}

/** The candidates' ranges that begin with one of `matches`, the likeliest for any attribute first. */
export function completions(
  candidates: readonly PlacedCandidate[],
  matches: readonly TextRange[],
): TextRange[] {
  const totals = new Map<string, { range: TextRange; confidence: number }>();
  for (const { range, confidence } of candidates) {
    const match = matches.at(bisect(matches.length, (nth) => matches[nth].start >= range.start));
    if (match?.start !== range.start || match.end > range.end) continue;
    const key = `${range.start}-${range.end}`;
    totals.set(key, { range, confidence: confidence + (totals.get(key)?.confidence ?? 0) });
  }
  return [...totals.values()].sort((a, b) => b.confidence - a.confidence).map(({ range }) => range);
}
