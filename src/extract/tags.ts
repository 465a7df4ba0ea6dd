import type { Range } from '../corpus/offsets.ts';

export const [O, B, I] = [0, 1, 2];
export const TAGS = 3;

/** A set of tags, one bit each: what people's labels leave possible for a word. */
export const only = (tag: number): number => 1 << tag;
export const ANY_TAG = only(O) | only(B) | only(I);

/** A range of word indexes, with the index of its attribute. */
export interface WordSpan extends Range<number> {
  readonly attribute: number;
}

export interface Candidate extends WordSpan {
  readonly probability: number;
}

/** What is known of some words, in word indexes. */
export interface WordLabels {
  readonly spans: readonly WordSpan[];
  readonly rejected: readonly WordSpan[];
  /** Whether every other word is known to be O. If not, it is left out of the loss. */
  readonly complete: boolean;
  /** The attributes that `complete` does not hold for. */
  readonly unreviewed?: readonly number[];
}

/** Fills `allowed` with the tags that the labels leave possible for one attribute. */
export function allowTags(allowed: Uint8Array, labels: WordLabels, attribute: number): void {
  allowed.fill(labels.complete && !labels.unreviewed?.includes(attribute) ? only(O) : ANY_TAG);
  for (const span of labels.rejected) {
    if (span.attribute === attribute) allowed.fill(only(O), span.start, span.end);
  }
  for (const span of labels.spans) {
    if (span.attribute !== attribute) continue;
    allowed.fill(only(I), span.start, span.end);
    allowed[span.start] = only(B);
    if (allowed[span.end] === ANY_TAG) allowed[span.end] = only(O) | only(B);
  }
}

/** The ranges that a sequence of tags marks. */
export function taggedRanges(tags: Uint8Array): Range<number>[] {
  const ranges: Range<number>[] = [];
  for (let start = tags.indexOf(B); start >= 0; start = tags.indexOf(B, start + 1)) {
    let end = start + 1;
    while (tags[end] === I) end++;
    ranges.push({ start, end });
  }
  return ranges;
}
