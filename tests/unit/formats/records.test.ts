import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecordFile } from '../../../src/formats/record-reader.ts';
import { formatRecord } from '../../../src/formats/record-writer.ts';
import { bridge, jsonLines, parseLines, readRecords } from '../../support/shinra-files.ts';

const records = [1, 2].flatMap((id) => bridge(id).records);
const clean = jsonLines(records);
const read = (content) => readRecordFile({ path: 'a.json', blob: new Blob([content]) });
const written = (file) => parseLines(file.records.map(formatRecord).join(''));
const indented = records.map((record) => JSON.stringify(record, null, 2)).join('\n');

test.each([
  ['JSON lines', clean],
  ['a BOM, CRLF and blank lines', `\ufeff\r\n${clean.replaceAll('\n', '\r\n \r\n')}`],
  [
    'two files with a BOM joined',
    `\ufeff${jsonLines(records.slice(0, 2))}\ufeff${jsonLines(records.slice(2))}`,
  ],
  ['an array on one line', JSON.stringify(records)],
  ['an indented array', JSON.stringify(records, null, 4)],
  ['indented records', indented],
  [
    'escaped characters',
    clean.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`),
  ],
  ['integer ids', clean.replace(/"page_id":"(\d+)"/g, '"page_id":$1')],
  ['offsets as strings', clean.replace(/"(offset|line_id)":(\d+)/g, '"$1":"$2"')],
  ['extra fields', jsonLines(records.map((record) => ({ ...record, score: 1, note: '}"{\\' })))],
])('%s read as the same records', async (_, content) => {
  const file = await read(content);
  expect(file.problems).toEqual([]);
  expect(written(file)).toEqual(records);
});

test('a record needs no quote, no text_offset and no offsets at all', async () => {
  const { start, end } = records[0].html_offset;
  const sparse = [
    { page_id: '1', attribute: '所在地', html_offset: { start, end } },
    { page_id: '1', attribute: '総称' },
  ];
  expect(written(await read(jsonLines(sparse)))).toEqual(sparse);
});

test.each([
  ['cut inside a string', clean.slice(0, 30), 'not a complete JSON record'],
  ['cut inside an object', '{"page_id":"1","text_offset":{', 'not a complete JSON record'],
  ['of prose', 'see below', 'not a complete JSON record'],
  ['without a page', '{"attribute":"a"}', 'no page_id'],
  [
    'with a negative offset',
    JSON.stringify(records[0]).replace('"offset":', '"offset":-'),
    'html_offset.start.offset cannot be -',
  ],
  [
    'with a fraction',
    JSON.stringify(records[0]).replace('"line_id":', '"line_id":0.'),
    'line_id cannot be 0.2',
  ],
])('a line %s is named with its cause, and costs no other record', async (_, line, cause) => {
  const file = await read(
    `${jsonLines(records.slice(0, 2))}${line}\n${jsonLines(records.slice(2))}`,
  );
  expect(written(file)).toEqual(records);
  expect(file.problems).toMatchObject([
    { file: 'a.json', line: 3, cause: { en: expect.stringContaining(cause) } },
  ]);
});

test('an indented record knows the line that it starts on', async () => {
  const height = indented.split('\n').length / records.length;
  expect((await read(indented)).records.map(({ line }) => line)).toEqual(
    [0, 1, 2, 3].map((nth) => nth * height + 1),
  );
});

test('an array that ends between records is reported as cut off', async () => {
  const file = await read(JSON.stringify(records).slice(0, -1));
  expect([file.records.length, file.problems.length]).toEqual([4, 1]);
});

test('Shift_JIS is refused, with what to do', async () => {
  const { problems } = await read(Uint8Array.of(0x8b, 0xf3, 0x8d, 0x60));
  expect(problems[0].cause.en).toContain('Save it as UTF-8');
});

test('a file cut anywhere gives the records before the cut, and says so', async () => {
  const law = fc.property(fc.nat(clean.length), (length) => {
    const text = clean.slice(0, length);
    const whole = clean.slice(0, length + 1).split('\n').length - 1;
    const file = readRecords('a.json', text);
    expect(written(file)).toEqual(records.slice(0, whole));
    expect(file.problems.length).toBe(text.split('\n').filter(Boolean).length - whole);
  });
  await fc.assert(law, { seed: 3, numRuns: 300 });
});
