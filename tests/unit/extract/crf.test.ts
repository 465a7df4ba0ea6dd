import { describe, expect, test } from 'vitest';
import { Chain } from '../../../src/extract/crf.ts';
import { ReferenceDecoder } from '../../../src/extract/reference.ts';
import { allowTags, B, I, O, taggedRanges } from '../../../src/extract/tags.ts';
import { randomTensor } from '../../../src/model/random-bert.ts';
import { seededRandom } from '../../../src/model/random.ts';

const LENGTH = 6;
const WALL = 2;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Every path with its score, by brute force. */
function allPaths(logits, transitions, gaps) {
  const paths = [];
  for (let code = 0; code < 3 ** LENGTH; code++) {
    const tags = Uint8Array.from({ length: LENGTH }, (_, word) => Math.floor(code / 3 ** word) % 3);
    const before = (word) => tags[word - 1] ?? O;
    if (tags.some((tag, word) => tag === I && (before(word) === O || gaps[word] >= WALL))) continue;
    const scores = Array.from(
      tags,
      (tag, word) =>
        transitions[before(word) * 3 + tag] + (tag === O ? 0 : logits[2 * word + tag - 1]),
    );
    paths.push({ tags, score: sum(scores) });
  }
  return paths;
}

const weightOf = (paths) => sum(paths.map(({ score }) => Math.exp(score)));

describe.each([1, 2, 3, 4, 5, 6, 7, 8])('a random chain (seed %d)', (seed) => {
  const random = seededRandom(seed);
  const logits = randomTensor([2 * LENGTH], 3, random).data;
  const transitions = randomTensor([9], 2, random).data;
  const gaps = Uint8Array.of(3, 0, 1, 0, 2, 0);
  const paths = allPaths(logits, transitions, gaps);
  const chain = new Chain(LENGTH);
  const load = () => chain.load(logits, 0, transitions, gaps, WALL);

  test('decodes to the best of all legal paths', () => {
    load();
    expect(chain.bestPath(0)).toEqual(paths.reduce((a, b) => (b.score > a.score ? b : a)).tags);
  });

  test('gives a span the probability of the paths that hold exactly it', () => {
    const ranges = [
      { start: 0, end: 1 },
      { start: 1, end: 4 },
      { start: 4, end: 6 },
      { start: 3, end: 5 },
    ];
    load();
    chain.probabilities(ranges).forEach((probability, index) => {
      const { start, end } = ranges[index];
      const holding = paths.filter(({ tags }) =>
        taggedRanges(tags).some((range) => range.start === start && range.end === end),
      );
      expect(probability).toBeCloseTo(weightOf(holding) / weightOf(paths), 10);
    });
  });

  test.each([
    ['no span', { spans: [], rejected: [], complete: true }],
    ['a span', { spans: [{ attribute: 0, start: 1, end: 3 }], rejected: [], complete: true }],
    [
      'a few decisions',
      {
        spans: [{ attribute: 0, start: 0, end: 2 }],
        rejected: [{ attribute: 0, start: 5, end: 6 }],
        complete: false,
      },
    ],
  ])('has the loss and gradients of brute force, given %s', (_, labels) => {
    const allowed = new Uint8Array(LENGTH);
    allowTags(allowed, labels, 0);
    const bruteLoss = (someLogits, someTransitions) => {
      const all = allPaths(someLogits, someTransitions, gaps);
      const kept = all.filter(({ tags }) => tags.every((tag, word) => allowed[word] & (1 << tag)));
      return Math.log(weightOf(all) / weightOf(kept));
    };
    const nudged = (values, at) =>
      Array.from(values, (value, index) => value + (index === at ? 1e-6 : 0));
    const [gradient, moves] = [new Float32Array(2 * LENGTH), new Float64Array(9)];
    load();
    const loss = chain.loss(allowed, gradient, 0, moves);
    expect(loss).toBeCloseTo(bruteLoss(logits, transitions), 10);
    gradient.forEach((slope, at) =>
      expect(slope).toBeCloseTo((bruteLoss(nudged(logits, at), transitions) - loss) / 1e-6, 4),
    );
    moves.forEach((slope, at) =>
      expect(slope).toBeCloseTo((bruteLoss(logits, nudged(transitions, at)) - loss) / 1e-6, 4),
    );
  });
});

test('Viterbi finds the span that greedy decoding misses', () => {
  // The first word leans to O, and the second is surely I.
  const gaps = Uint8Array.of(3, 0);
  const chain = new Chain(2);
  chain.load(Float32Array.of(-1, -9, -9, 5), 0, new Float32Array(9), gaps, WALL);
  expect([...chain.bestPath(0)]).toEqual([B, I]);
  expect(
    new ReferenceDecoder(1).candidates({ gaps }, Float32Array.of(0, -1, -9, 0, -9, 5)),
  ).toEqual([]);
});

test('a long chain with extreme logits keeps a finite loss', () => {
  const length = 5000;
  const chain = new Chain(length);
  chain.load(
    new Float32Array(2 * length).fill(1e4),
    0,
    new Float32Array(9),
    new Uint8Array(length),
    WALL,
  );
  const allowed = new Uint8Array(length);
  allowTags(
    allowed,
    { spans: [{ attribute: 0, start: 7, end: 9 }], rejected: [], complete: true },
    0,
  );
  const gradient = new Float32Array(2 * length);
  expect(chain.loss(allowed, gradient, 0, new Float64Array(9))).toBeLessThan(Infinity);
  expect(gradient.every(Number.isFinite)).toBe(true);
});
