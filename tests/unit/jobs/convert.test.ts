import { expect, test } from 'vitest';
import { FileStore } from '../../../src/cli/file-store.ts';
import { exported } from '../../support/exported.ts';
import {
  bridge,
  bridgeCorpus,
  drop,
  jsonLines,
  offsetOf,
  parseLines,
  tokenize,
} from '../../support/shinra-files.ts';

const DIST = 'annotation/Bridge_dist.json';

async function convert(contents, format = 'shinra') {
  const store = new FileStore();
  await drop(store, contents);
  return (await exported(store, { format })).files;
}

test('export, import and export again give the same bytes, and lose no record', async () => {
  const [one, two, absent] = [1, 2, 9].map(bridge);
  const { files, vocabulary } = tokenize(one.plain, two.plain);
  const kept = [
    { page_id: '1', title: one.title, attribute: '総称', ENE: '9.9' },
    { ...one.records[0], text_offset: { ...one.records[0].text_offset, text: '別の市' } },
    ...absent.records,
  ];
  const acrossLines = {
    ...one.records[0],
    html_offset: null,
    text_offset: offsetOf(one.plain, '橋。\nA&B'),
  };
  const unknownToTokens = {
    ...two.records[0],
    html_offset: null,
    text_offset: offsetOf(two.plain, '🌉第2'),
  };
  const first = await convert({
    [DIST]: jsonLines([...kept, acrossLines, unknownToTokens, ...one.records, ...two.records]),
    '1.html': one.html,
    '1.txt': files[0],
    '2.txt': files[1],
    'vocab.txt': vocabulary,
  });
  expect(await convert(first)).toEqual(first);

  const records = parseLines(first[DIST]);
  expect(records).toHaveLength(10);
  expect(records).toEqual(expect.arrayContaining(kept));
  expect(records[1].html_offset.text).toBe('橋。</p>\n<p>A&amp;B');
  expect(records[1].token_offset).toEqual(acrossLines.text_offset);
  expect(records[5].text_offset.text).toBe('🌉第2');
  expect(first['plain/Bridge/1.txt']).toBe(one.plain);
  expect(first).not.toHaveProperty(['plain/Bridge/2.txt']);
});

test('IOB2 has a column for each attribute, exact edges, and no target page', async () => {
  const [header, ...rows] = (await convert(bridgeCorpus([2], [3]), 'iob2'))['Bridge.iob2']
    .split('\n')
    .filter(Boolean)
    .map((row) => row.split('\t'));
  const tagged = (column) => rows.filter((row) => row[column] !== 'O');
  expect(header).toEqual(['token', 'page_id', 'line_id', 'start', 'end', '所在地', '完成年']);
  expect(
    [5, 6].map((column) =>
      tagged(column)
        .map(([token]) => token)
        .join(''),
    ),
  ).toEqual(['𠮷浜市', '1902年']);
  expect(tagged(5)[0].slice(1, 4)).toEqual(['2', '1', '6']);
  expect(new Set(rows.map((row) => row[1]))).toEqual(new Set(['2']));
});
