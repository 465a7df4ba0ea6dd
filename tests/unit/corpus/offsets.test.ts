import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lines } from '../../../src/corpus/offsets.ts';
import { rebuildText } from '../../../src/corpus/rebuilt-text.ts';

const at = (line, offset) => ({ line, offset });
const cut = (source, start, end) =>
  new Lines(source).slice(new Lines(source).indexes({ start, end }));

test('offsets count code points, so 𠮷 is one and a joined emoji is several', () => {
  expect(cut('𠮷野家', at(0, 1), at(0, 3))).toBe('野家');
  expect(cut('𠮷\n👩‍🔬と葛󠄀城', at(1, 4), at(1, 7))).toBe('葛󠄀城');
});

test('a range may cross lines', () => {
  expect(cut('東𠮷\n\n京都', at(0, 1), at(2, 1))).toBe('𠮷\n\n京');
});

test('only a line feed ends a line', () => {
  expect(new Lines('a\u2028b\u0085c\fd\ne').count).toBe(2);
});

test('a position beyond its line, or a reversed range, has no index', () => {
  const lines = new Lines('𠮷a\nbc');
  expect([at(0, 2), at(0, 3), at(2, 0), at(0, -1)].map((place) => lines.index(place))).toEqual([
    3,
    undefined,
    undefined,
    undefined,
  ]);
  expect(lines.indexes({ start: at(1, 1), end: at(0, 1) })).toBeUndefined();
});

test('every character edge has the position that counting gives, and leads back', async () => {
  const characters = fc.array(fc.constantFrom('a', '字', '𠮷', '😀', '\u200d', '\n', '\u2028'), {
    maxLength: 40,
  });
  const law = fc.property(characters, (all) => {
    const lines = new Lines(all.join(''));
    for (let count = 0; count <= all.length; count++) {
      const before = all.slice(0, count);
      const position = at(
        before.filter((one) => one === '\n').length,
        count - before.lastIndexOf('\n') - 1,
      );
      expect(lines.position(before.join('').length)).toEqual(position);
      expect(lines.index(position)).toBe(before.join('').length);
    }
  });
  await fc.assert(law, { seed: 1 });
});

test('text rebuilt from tokens keeps every offset', () => {
  const tokens = [
    ['東', 0, 1],
    ['##京', 1, 2],
    ['[UNK]', 3, 5],
    ['##', 5, 7],
    ['m', 7, 8],
    ['##2', 7, 8],
    ['𠮷', 8, 9],
  ];
  expect(rebuildText([[], tokens.map(([text, start, end]) => ({ text, start, end }))])).toBe(
    '\n東京 〓〓##m𠮷',
  );
});
