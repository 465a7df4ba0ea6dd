import { expect, test } from 'vitest';
import { streamRecords } from '../../../src/formats/record-stream.ts';
import { bridge, jsonLines, readRecords } from '../../support/shinra-files.ts';

const records = [1, 2, 3, 4].flatMap((id) => bridge(id).records);

async function streamed(text, chunkSize) {
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const entries = [];
  for await (const entry of streamRecords({ path: 'r.json', blob: { chunks } }))
    entries.push(entry);
  return entries.sort((a, b) => a.line - b.line);
}

test.each([
  ['JSON lines with a bad one', `${jsonLines(records)}{"page_id":1}\n${jsonLines(records)}`],
  ['lines with a BOM and CRLF', `\ufeff${jsonLines(records).replaceAll('\n', '\r\n')}`],
  ['indented records', records.map((record) => JSON.stringify(record, null, 1)).join('\n')],
  ['an array', `[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]`],
])('%s read in chunks of any size as they do whole', async (_, text) => {
  const whole = readRecords('r.json', text);
  const expected = [...whole.records, ...whole.problems].sort((a, b) => a.line - b.line);
  expect(whole.records.length).toBeGreaterThanOrEqual(records.length);
  for (const size of [1, 7, 500, 1e6]) expect(await streamed(text, size)).toEqual(expected);
});

test('a file in another encoding says so', async () => {
  expect(await streamed(Buffer.from([0x7b, 0x8b, 0xb4]), 2)).toMatchObject([
    { cause: { en: expect.stringContaining('not UTF-8') } },
  ]);
});
