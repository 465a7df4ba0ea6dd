import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvHeader, csvLine } from '../../../src/formats/csv.ts';

const written = (cell) =>
  Papa.parse(csvLine([cell]), { delimiter: ',', newline: '\r\n' }).data[0][0];

test('a file has a byte order mark and CRLF, as Japanese Excel needs', () => {
  expect(csvHeader(['page_id', '所在地']) + csvLine(['1', '青葉"市",\n𠮷浜'])).toBe(
    '\ufeff"page_id","所在地"\r\n"1","青葉""市"",\n𠮷浜"\r\n',
  );
});

test.each([
  '=1+1',
  '+81',
  '-5℃',
  '@A1',
  '＝1',
  '＋1',
  '－1',
  '＠A1',
  '−1',
  ' =1',
  '　=1',
  '\t1',
  '\r1',
  '\u200b=1',
])('%j does not become a formula', (cell) => expect(written(cell)).toBe(`'${cell}`));

test.each([
  ...['007', '1.50', '1E5', '123456789012', '(5)', '１２３', '3/4', '09/27', '1-2-3', '4:30'],
  ...['1961年11月', '11月23日', 'H2-3', 'S36.11.23', 'MARCH1', '1 May', 'TRUE', '#N/A'],
])('%j does not become another number or a date', (cell) => expect(written(cell)).toBe(`'${cell}`));

test.each([
  '4189',
  '0',
  '3.14',
  '1,200',
  '1961年11月23日',
  '1904年',
  '12.5%',
  '3,000 m',
  'A-1',
  'May',
  '1-2\n3-4',
  '',
])('%j is left as it is', (cell) => expect(written(cell)).toBe(cell));

test('a cell too long for Excel ends in an ellipsis, between characters', () => {
  expect(written(`あ${'𠮷'.repeat(20_000)}`)).toBe(`あ${'𠮷'.repeat(16_382)}…`);
});

test('any row reads back as its cells, and none starts with a formula’s sign', async () => {
  const unit = fc.constantFrom(...'=+-@＝＠",;\'\t\r\n 1/𠮷あ');
  const rows = fc.array(fc.string({ unit }), { minLength: 1, maxLength: 5 });
  const law = fc.property(rows, (cells) => {
    const [read] = Papa.parse(csvLine(cells), { delimiter: ',', newline: '\r\n' }).data;
    expect(read).toHaveLength(cells.length);
    read.forEach((cell, nth) => {
      expect([cells[nth], `'${cells[nth]}`]).toContain(cell);
      expect(cell).not.toMatch(/^\s*[=+\-@＝＠]/);
    });
  });
  await fc.assert(law, { seed: 5, numRuns: 300 });
});
