import { comparePositions } from '../corpus/offsets.ts';
import { bySpanKey, compareSpans, type Span } from '../corpus/span.ts';

export const ERROR_KINDS = ['missed', 'spurious', 'boundary', 'attribute'] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** `boundary` is an overlap within one attribute, and `attribute` is the same text under another. */
export type Pair<Answer extends Span = Span, Predicted extends Span = Span> =
  | {
      readonly kind: 'match' | 'boundary' | 'attribute';
      readonly answer: Answer;
      readonly predicted: Predicted;
    }
  | { readonly kind: 'missed'; readonly answer: Answer; readonly predicted?: undefined }
  | { readonly kind: 'spurious'; readonly answer?: undefined; readonly predicted: Predicted };

/** Below zero if the answer comes first, above if the prediction does, and zero if they pair. */
type Order = (answer: Span, predicted: Span) => number;

const byRange: Order = (a, b) =>
  comparePositions(a.start, b.start) || comparePositions(a.end, b.end);
const byAttribute: Order = (a, b) =>
  Number(a.attribute > b.attribute) - Number(a.attribute < b.attribute);
const byOverlap: Order = (a, b) =>
  Number(comparePositions(b.end, a.start) <= 0) - Number(comparePositions(a.end, b.start) <= 0);

/** The closest kind of pair first. Each round sorts what is left so that one sweep finds its pairs. */
const ROUNDS = [
  { kind: 'match', sort: compareSpans, order: compareSpans },
  { kind: 'attribute', sort: compareSpans, order: byRange },
  {
    kind: 'boundary',
    sort: (a: Span, b: Span): number => byAttribute(a, b) || byRange(a, b),
    order: (a: Span, b: Span): number => byAttribute(a, b) || byOverlap(a, b),
  },
] as const;

/** Puts every distinct span of one page into exactly one pair. The pairs are in reading order. */
export function pairSpans<Answer extends Span, Predicted extends Span>(page: {
  readonly answers: readonly Answer[];
  readonly predicted: readonly Predicted[];
}): Pair<Answer, Predicted>[] {
  const pairs: Pair<Answer, Predicted>[] = [];
  let answers = [...bySpanKey(page.answers).values()];
  let predictions = [...bySpanKey(page.predicted).values()];
  for (const { kind, sort, order } of ROUNDS) {
    answers.sort(sort);
    predictions.sort(sort);
    const paired = new Set<Span>();
    for (let a = 0, p = 0; a < answers.length && p < predictions.length;) {
      const sign = order(answers[a], predictions[p]);
      if (sign === 0) {
        pairs.push({ kind, answer: answers[a], predicted: predictions[p] });
        paired.add(answers[a]).add(predictions[p]);
      }
      if (sign <= 0) a++;
      if (sign >= 0) p++;
    }
    answers = answers.filter((span) => !paired.has(span));
    predictions = predictions.filter((span) => !paired.has(span));
  }
  for (const answer of answers) pairs.push({ kind: 'missed', answer });
  for (const predicted of predictions) pairs.push({ kind: 'spurious', predicted });
  return pairs.sort((a, b) => compareSpans(spanOf(a), spanOf(b)));
}

/** Where a pair is: at its answer, if it has one. */
export function spanOf(pair: Pair): Span {
  return pair.kind === 'spurious' ? pair.predicted : pair.answer;
}
