import { expect, test } from 'vitest';
import { iob2Page } from '../../../src/formats/iob2.ts';

const lines = [
  [
    { text: '東京', start: 0, end: 2 },
    { text: '都', start: 2, end: 3 },
    { text: '港区', start: 3, end: 5 },
  ],
  [],
  [{ text: '芝', start: 0, end: 1 }],
];
const span = (attribute, from, to, lastLine = 0) => ({
  attribute,
  start: { line: 0, offset: from },
  end: { line: lastLine, offset: to },
});
const tagsOf = (spans) => {
  const { text, lost } = iob2Page('7', lines, spans, ['a', 'b']);
  return { rows: text.split('\n').map((row) => row.split('\t').slice(5).join(' ')), lost };
};

test('neighbours stay two spans, and attributes overlap in their own columns', () => {
  expect(tagsOf([span('a', 0, 3), span('a', 3, 5), span('b', 1, 4)])).toEqual({
    rows: ['B-a B-b', 'I-a I-b', 'B-a I-b', '', 'O O', '', ''],
    lost: 0,
  });
});

test('a span across lines keeps them in one sentence', () => {
  expect(tagsOf([span('a', 3, 1, 2)]).rows).toEqual(['O O', 'O O', 'B-a O', 'I-a O', '', '']);
});

test('a span nested in its own attribute is counted as lost', () => {
  expect(tagsOf([span('a', 0, 5), span('a', 2, 3)])).toMatchObject({ lost: 1 });
});
