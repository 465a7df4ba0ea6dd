import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { FEATURES, TEXT_FEATURES, wordFeatures } from '../../../src/extract/features.ts';
import { splitPassages } from '../../../src/extract/passages.ts';
import { preparePage } from '../../../src/extract/prepare.ts';
import { Gap, readWords } from '../../../src/extract/reading.ts';
import { liteTokenizer } from '../../../src/tokenize/lite.ts';

const special = { open: -1, close: -2 };
const html = `<title>塔 - Wikipedia</title>
<div>メニュー</div><div id="mw-content-text" class="mw-content-ltr"><table class="infobox">
<tr><th colspan="2">概要</th></tr><tr><th>所在地</th><td><a>ミナト</a>シティ<br>ABC</td></tr>
<tr><td colspan="2"><table><tr><th>方向</th><th>長さ</th></tr>
<tr><td rowspan="2">North</td><td>120</td></tr><tr><td>340</td></tr></table></td></tr></table>
<h2>歴史</h2><style>p{color:red}</style><p><b>タワー</b>は𠮷。</p></div><div>フッター</div>`;
const page = openPage('1', { html });
const words = readWords(page, liteTokenizer, page.body);
const word = (text) => words.find((candidate) => page.text.slice(candidate) === text);

test('only the article is read, without its style sheets, and words break at elements', () => {
  expect(words.map((each) => page.text.slice(each)).join(' ')).toBe(
    '概 要 所 在 地 ミナト シティ ABC 方 向 長 さ North 120 340 歴 史 タワー は 𠮷 。',
  );
});

test('a word knows its row, column, box and section', () => {
  expect(word('ミナト').surroundings).toMatchObject({
    box: 'infobox',
    rowHeader: '所在地',
    section: '',
  });
  expect(word('340').surroundings).toMatchObject({
    columnHeader: '長さ',
    outerHeader: '概要',
    column: 1,
  });
  expect(word('タワー').surroundings).toMatchObject({
    box: '',
    section: '歴史',
    emphasis: { kind: 'bold' },
  });
});

test('cells and line breaks part words, and links do not', () => {
  const gaps = ['ミナト', 'シティ', 'ABC', 'North'].map((text) => word(text).gap);
  expect(gaps).toEqual([Gap.block, Gap.none, Gap.block, Gap.line]);
});

test('a word has every feature with layout, and the text features alone without', () => {
  const count = (features) => features.subarray(0, FEATURES).filter(Boolean).length;
  const plain = openPage('1', { plain: '塔は高い。' });
  expect(count(wordFeatures(page, words))).toBe(FEATURES);
  expect(count(wordFeatures(plain, readWords(plain, liteTokenizer, plain.body)))).toBe(
    TEXT_FEATURES,
  );
});

test('the words of a navigation box are tagged, though the encoder does not read them', () => {
  const boxed = openPage(
    '1',
    { html: '<p>塔だ</p><table class="navbox"><tr><td>他の塔</td></tr></table><p>終</p>' },
    'T',
  );
  const words = (line) =>
    liteTokenizer.words(line).map((each) => ({ ...each, ids: [line.charCodeAt(each.start)] }));
  const reader = {
    tokenizer: { special, words },
    maxLength: 64,
    method: { kind: 'crf', context: true },
  };
  const [{ ids, firstSubwords }, ...others] = preparePage(boxed, reader).passages;
  expect(String.fromCharCode(...ids.filter((id) => id > 0))).toBe('T塔だ終');
  expect([[...firstSubwords], others]).toEqual([[3, 4, 0, 0, 0, 5], []]);
});

test('every word is tagged once, at its first subword, in a passage that fits', async () => {
  const anyWord = fc.record({
    size: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 90 })),
    line: fc.nat(25),
  });
  const shapes = fc.record({
    length: fc.integer({ min: 16, max: 64 }),
    packed: fc.boolean(),
    leastSize: fc.constant(0),
    title: fc.array(fc.constant(-3), { maxLength: 40 }),
  });
  const law = fc.property(fc.array(anyWord, { size: 'large' }), shapes, (made, shape) => {
    const pageWords = made.map(({ size, line }, index) => ({
      ids: [index, ...Array(size - 1).fill(-4)],
      gap: index === 0 || line === 0 ? Gap.line : Gap.none,
    }));
    const passages = splitPassages(pageWords, special, shape);
    const tagged = passages.flatMap(({ ids, firstSubwords }) =>
      Array.from(firstSubwords, (at) => ids[at]),
    );
    expect(tagged).toEqual([...made.keys()]);
    for (const { ids } of passages) expect(ids.length).toBeLessThanOrEqual(shape.length);
  });
  await fc.assert(law, { seed: 1, numRuns: 300 });
});

test('passages pack whole lines under the title, and a cut line overlaps', () => {
  const lines = [3, 3, 14].flatMap((count) =>
    Array.from({ length: count }, (_, at) => (at ? Gap.none : Gap.line)),
  );
  const pageWords = lines.map((gap, index) => ({ gap, ids: [index] }));
  const passages = splitPassages(pageWords, special, {
    length: 16,
    packed: true,
    leastSize: 0,
    title: [99],
  });
  expect(passages.map(({ ids }) => ids.join(' '))).toEqual([
    '-1 99 -2 0 1 2 3 4 5 -2',
    '-1 99 -2 6 7 8 9 10 11 12 13 14 15 16 17 -2',
    '-1 99 -2 14 15 16 17 18 19 -2',
  ]);
});
