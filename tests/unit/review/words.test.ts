import { expect, test } from 'vitest';
import { readNotation } from '../../../sample/notation.ts';
import { openPage } from '../../../src/corpus/page.ts';
import { taggedTokens } from '../../../src/review/token-tags.ts';
import { lineBeside, nudgeByWord, wordBeside } from '../../../src/review/words.ts';

function quoteAfter(source, change) {
  const { text, spans } = readNotation(source);
  const moved = change(text, spans[0]);
  return moved && text.slice(moved.start, moved.end);
}

test.each([
  ['[東|a]京𠮷のエア', 'end', 1, '東京𠮷'],
  ['[東京|a]のエア', 'end', 1, '東京の'],
  ['[東京のエ|a]ア', 'end', -1, '東京の'],
  ['[東京|a] \n\n👩‍✈️👩‍✈️', 'end', 1, '東京 \n\n👩‍✈️'],
  ['葛\u{E0100}城[の|a]', 'start', -1, '葛\u{E0100}城の'],
  ['[Tokyo Bay2020|a]', 'start', 1, 'Bay2020'],
  ['の[東京|a]の', 'end', -1, undefined],
  ['の[東京|a]の', 'start', 1, undefined],
  ['\n[東京|a]\n', 'start', -1, undefined],
  ['\n[東京|a]\n', 'end', 1, undefined],
])('in %j, moving the %s by %i word gives %j', (source, edge, step, expected) => {
  expect(quoteAfter(source, (text, range) => nudgeByWord(text, range, edge, step))).toBe(expected);
});

test.each([
  [wordBeside, 1, 'へ'],
  [wordBeside, -1, 'と'],
  [lineBeside, 1, '三'],
  [lineBeside, -1, '一'],
])('%o by %i passes over blank lines to %j', (beside, step, expected) => {
  const source = '一の行\n\n二と[港|a]へ\n \n 三の行';
  expect(quoteAfter(source, (text, range) => beside(text, range, step))).toBe(expected);
});

function tagsOf(source, line, tokens) {
  const { text, spans } = readNotation(source);
  const placed = spans.map((range) => ({ attribute: range.attribute, range }));
  const page = openPage('1', { plain: text, tokens });
  return taggedTokens(page, line, placed)
    .map(({ range, tag }) => page.text.slice(range) + tag)
    .join(' ');
}

test('neighbouring spans each begin with B, and a span goes on over a line end with I', () => {
  expect(tagsOf('[東京|a][港区|a]のパリ', 0)).toBe('東B 京I 港B 区I のO パリO');
  expect(tagsOf('[東\n京|a]の', 1)).toBe('京I のO');
});

test('supplied tokens count code points, and a span widens to them', () => {
  const tokens = [[0, 2, 4].map((start) => ({ text: '', start, end: start + 2 }))];
  expect(tagsOf('𠮷野東[京港|a]区', 0, tokens)).toBe('𠮷野O 東京B 港区I');
});
