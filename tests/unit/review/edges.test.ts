import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readNotation } from '../../../sample/notation.ts';
import { overlaps } from '../../../src/corpus/offsets.ts';
import { nudgeEdge, placeEdge, tidyRange } from '../../../src/review/edges.ts';
import { assignLanes } from '../../../src/review/lanes.ts';

const CHARACTERS = ['東', '𠮷', '葛\u{E0100}', '👩‍✈️', 'か\u3099', '🇯🇵', 'a', ' ', '\n'];

test.each([
  ['[東|a]𠮷野', 'end', 1, '東𠮷'],
  ['[東👩‍✈️|a]', 'end', -1, '東'],
  ['葛\u{E0100}[城|a]', 'start', -1, '葛\u{E0100}城'],
  ['[葛\u{E0100}城|a]', 'start', 1, '城'],
  ['[東|a] \n京都', 'end', 1, '東 \n京'],
  ['[東 \n京|a]都', 'end', -1, '東'],
  ['東[𠮷|a]野', 'end', -1, undefined],
  ['[東|a] ', 'end', 1, undefined],
  ['[東|a]', 'start', -1, undefined],
])('in %j, moving the %s by %i gives %j', (source, edge, step, expected) => {
  const { text, spans } = readNotation(source);
  const moved = nudgeEdge(text, spans[0], edge, step);
  expect(moved && text.slice(moved.start, moved.end)).toBe(expected);
});

test('no selection, drag or nudge splits a character or ends in white space', async () => {
  const anyText = fc.array(fc.constantFrom(...CHARACTERS), { minLength: 1 });
  const anyEdge = fc.constantFrom('start', 'end');
  const law = (characters, places, edge) => {
    const text = characters.join('');
    const edges = characters.map((_, nth) => characters.slice(0, nth).join('').length);
    const [a, b, c] = places.map((place) => place % (text.length + 1));
    const range = tidyRange(text, { start: Math.min(a, b), end: Math.max(a, b) });
    fc.pre(range !== undefined);
    const nudged = [1, -1].map((step) => nudgeEdge(text, range, edge, step));
    for (const { start, end } of [range, placeEdge(text, range, edge, c), ...nudged].filter(
      Boolean,
    )) {
      expect([...edges, text.length]).toEqual(expect.arrayContaining([start, end]));
      expect(text.slice(start, end)).toMatch(/^\S(.*\S)?$/su);
    }
  };
  const anyPlaces = fc.tuple(fc.nat(), fc.nat(), fc.nat());
  await fc.assert(fc.property(anyText, anyPlaces, anyEdge, law), { seed: 1, numRuns: 500 });
});

test('overlapping ranges never share a lane, and a range alone takes one', async () => {
  const anyRange = fc.tuple(fc.nat(30), fc.nat(5)).map(([a, b]) => ({ start: a, end: a + b + 1 }));
  const law = (unsorted) => {
    const ranges = unsorted.toSorted((a, b) => a.start - b.start);
    const lanes = assignLanes(ranges);
    ranges.forEach((range, nth) => {
      const others = lanes.filter((_, other) => other !== nth && overlaps(range, ranges[other]));
      expect(others.map(({ lane }) => lane)).not.toContain(lanes[nth].lane);
      expect(lanes[nth].lane).toBeLessThan(lanes[nth].lanes);
      expect(lanes[nth].lanes === 1).toBe(others.length === 0);
    });
  };
  await fc.assert(fc.property(fc.array(anyRange), law), { seed: 1, numRuns: 300 });
});
