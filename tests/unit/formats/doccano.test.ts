import { expect, test } from 'vitest';
import { isDoccano, readDoccanoPage } from '../../../src/formats/doccano.ts';

const text = '青葉大橋は\n白波市にある。';
const piece = (fields) => ({ json: JSON.stringify(fields), line: 3 });
const read = (fields) => readDoccanoPage('out/admin.jsonl', piece(fields));
const entity = { id: 8, label: '所在地', start_offset: 6, end_offset: 9 };

test.each([
  ['today’s export', { id: 7, text, label: [[6, 9, '所在地']], Comments: [] }],
  ['an export with relations', { id: 7, text, entities: [entity], relations: [] }],
  ['an export with “data”', { id: 7, data: text, label: [[6, 9, '所在地']] }],
  ['an early export', { id: 1, text, meta: { page_id: '7' }, labels: [[6, 9, '所在地']] }],
])('%s gives the page and its span', (_, fields) => {
  const textOffset = { start: { line: 1, offset: 0 }, end: { line: 1, offset: 3 }, text: '白波市' };
  expect(isDoccano(piece(fields))).toBe(true);
  expect(read(fields)).toMatchObject({
    page: {
      id: '7',
      plain: text,
      isLabelled: true,
      records: [{ attribute: '所在地', textOffset }],
    },
    problems: [],
  });
});

test.each([
  { title: '橋', text },
  { page_id: '1', attribute: '所在地' },
  { text, label: ['positive'] },
  null,
])('%j is not taken for doccano’s spans', (fields) => expect(isDoccano(piece(fields))).toBe(false));

test('offsets count code points, and the \\r of a line end', () => {
  const { page } = read({ text: '𠮷🌉\r\n\r\n白波市', label: [[1, 8, '所在地']] });
  expect(page).toMatchObject({ id: 'admin-3', plain: '𠮷🌉\n\n白波市' });
  expect(page.records[0].textOffset.text).toBe('🌉\n\n白波');
});

test('a page with no span is a target, unless it says that it is labelled', () => {
  expect(read({ text, label: [] }).page.isLabelled).toBe(false);
  expect(read({ text, label: [], labelled: true }).page.isLabelled).toBe(true);
});

test('a bad span is named with its line, and the others load', () => {
  const { page, problems } = read({
    text,
    label: [[6, 99, '所在地'], [0, 4, '名称'], { ...entity, label: 2 }],
  });
  expect(page.records).toMatchObject([{ attribute: '名称' }]);
  expect(problems).toMatchObject([
    { line: 3, cause: { en: expect.stringContaining('outside the text') } },
    { line: 3, cause: { en: expect.stringContaining('Text label') } },
  ]);
});

test('spans that doccano’s editor may have counted in UTF-16 are pointed out', () => {
  const { problems } = read({ text: '𠮷浜の橋。', label: [[1, 2, '名称']], Comments: [] });
  expect(problems).toMatchObject([{ cause: { en: expect.stringContaining('counted two') } }]);
});
