import { expect, test } from 'vitest';
import {
  couldBeRebuiltFrom,
  looksLikeTokens,
  readTokens,
  readVocabulary,
} from '../../../src/formats/tokens.ts';

test('ids count the vocabulary’s empty lines, and trailing spaces are no part of a word', () => {
  const vocabulary = readVocabulary('橋 \n\n##脚\n\u3000\n\n');
  expect(vocabulary).toEqual(['橋', '', '##脚', '\u3000']);
  expect(readTokens('\n0,0,1  2,1,2 \n', vocabulary)).toEqual([
    [],
    [
      { text: '橋', start: 0, end: 1 },
      { text: '##脚', start: 1, end: 2 },
    ],
    [],
  ]);
});

test.each(['0,0', '0,2,1', '0,0,99999999999', '7,0,1'])('%s is refused with its line', (triple) => {
  expect(() => readTokens(`0,0,1\n${triple}`, ['橋'])).toThrow(
    expect.objectContaining({ line: 2 }),
  );
});

test('a damaged token file is still tokens, and prose that opens with a number is not', () => {
  expect(['\n\n0,0 1,1,2 2,2,3', '1,234,567\n人口の話'].map(looksLikeTokens)).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['(A)', '（Ａ）', true],
  ['〓田', '𠮷田', true],
  ['5m', '5㎡', true],
  ['青葉', '白波', false],
  ['青 ', '青葉', false],
])('that rebuilt %s may stand for %s is %s', (rebuilt, source, expected) => {
  expect(couldBeRebuiltFrom(rebuilt, source)).toBe(expected);
});
