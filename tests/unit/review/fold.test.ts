import { expect, test } from 'vitest';
import { findFolded, foldText } from '../../../src/review/fold.ts';
import { quantityOf } from '../../../src/review/quantity.ts';

test.each([
  ['ＪＡＬとjalとJal', 'jAl', ['ＪＡＬ', 'jal', 'Jal']],
  ['ﾊﾞｽとｶﾞｽとカス', 'ガス', ['ｶﾞｽ']],
  ['カ\u3099スの𠮷田\nガス', 'ｶﾞｽ', ['カ\u3099ス', 'ガス']],
  ['㈱青空と㌔の青空', '青空', ['青空', '青空']],
  ['㈱青空', '株', ['㈱']],
  ['𠮷𝐀𠮷ａ', 'a', ['𝐀', 'ａ']],
  ['葛\u{e0100}城', '葛', ['葛\u{e0100}']],
  ['ΟΔΟΣΑ', 'οδος', ['ΟΔΟΣ']],
  ['a.c abc', '.', ['.']],
  ['ガス', 'カ', []],
])('in %j, %j finds the text as it is written', (text, query, quotes) => {
  const found = findFolded(text, foldText(query));
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(quotes);
});

test.each([
  [
    [
      '-5℃',
      '0.5',
      '９人',
      '約80人',
      '1,200人',
      '3千人',
      '1万2千人',
      '1.5万人',
      '2千万',
      '1億2,000万人',
    ],
  ],
  [['90cm', '100 ft', '45m', '800メートル', '1.2km']],
  [['500m²', '3ha', '1.5km²']],
  [
    [
      '紀元前660年',
      '明治元年',
      '1900',
      '1960年',
      '1960年（昭和35年）2月9日',
      '1960-02-10',
      '昭和35年11月',
      '令和2年',
    ],
  ],
  [['2月9日', '2月10日', '11月']],
])('%j is in order of size', (values) => {
  const sizes = values.map(quantityOf);
  for (const [nth, size] of sizes.slice(1).entries()) expect(size).toBeGreaterThan(sizes[nth]);
});

test('a name with a figure in it has no size', () => {
  expect(['第2滑走路', 'A380', ''].map(quantityOf)).toEqual([undefined, undefined, undefined]);
});
