import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { pairSpans } from '../../../src/extract/errors.ts';
import { scoreCounts, scorePages } from '../../../src/extract/score.ts';
import { outcomeAt, STEPS, thresholdCurve } from '../../../src/extract/threshold.ts';

const span = (attribute, from, to) => ({
  attribute,
  start: { line: 0, offset: from },
  end: { line: 0, offset: to },
});
const kinds = (answers, predicted) => pairSpans({ answers, predicted }).map(({ kind }) => kind);

test('each kind of error is told from the others, in reading order', () => {
  const answers = [span('a', 0, 2), span('a', 3, 5), span('a', 6, 9), span('a', 10, 12)];
  const predicted = [span('b', 13, 15), span('b', 10, 12), span('a', 7, 9), span('a', 0, 2)];
  expect(kinds(answers, predicted)).toEqual([
    'match',
    'missed',
    'boundary',
    'attribute',
    'spurious',
  ]);
});

test('spans that only touch, or that overlap under another attribute, are no pair', () => {
  expect(kinds([span('a', 0, 2)], [span('a', 2, 4)])).toEqual(['missed', 'spurious']);
  expect(kinds([span('a', 0, 3)], [span('b', 1, 3)])).toEqual(['missed', 'spurious']);
});

test('a prediction over two answers is a wrong boundary for one, and misses the other', () => {
  expect(kinds([span('a', 0, 3), span('a', 3, 5)], [span('a', 0, 5)])).toEqual([
    'boundary',
    'missed',
  ]);
});

const anySpan = fc
  .tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(8), fc.integer({ min: 1, max: 3 }))
  .map(([attribute, from, length]) => span(attribute, from, from + length));

test('every distinct span is in one pair, and the matches are those that the scorer counts', async () => {
  await fc.assert(
    fc.property(fc.array(anySpan), fc.array(anySpan), (answers, predicted) => {
      const pairs = pairSpans({ answers, predicted });
      const keys = (side) =>
        pairs.flatMap((pair) => (pair[side] ? spanKey(pair[side]) : [])).sort();
      expect(keys('answer')).toEqual([...new Set(answers.map(spanKey))].sort());
      expect(keys('predicted')).toEqual([...new Set(predicted.map(spanKey))].sort());
      expect(pairs.filter(({ kind }) => kind === 'match')).toHaveLength(
        scorePages([{ answers, predicted }]).micro.correct,
      );
    }),
  );
});

test('the curve gives the score of every threshold, also for confidences right on a step', async () => {
  const candidate = fc
    .tuple(anySpan, fc.nat(2 * STEPS))
    .map(([place, half]) => ({ ...place, confidence: half / (2 * STEPS), suggested: false }));
  const page = fc.record({
    id: fc.constant('1'),
    answers: fc.array(anySpan),
    candidates: fc.uniqueArray(candidate, { selector: spanKey, maxLength: 30, size: 'max' }),
  });
  await fc.assert(
    fc.property(fc.array(page, { maxLength: 3 }), (pages) => {
      const scores = Array.from({ length: STEPS + 1 }, (_, step) => {
        const counts = pages.map((each) => outcomeAt(each, step / STEPS).counts);
        const { precision, recall, f1 } = scoreCounts(counts).micro;
        return { precision, recall, f1 };
      });
      expect(thresholdCurve(pages)).toEqual(scores);
    }),
    { numRuns: 40 },
  );
});
