import { expect, test } from 'vitest';
import { FileStore } from '../../../src/cli/file-store.ts';
import { openConversion } from '../../../src/jobs/convert/convert.ts';
import { tar } from '../../support/archives.ts';
import {
  bridge,
  bridgeCorpus,
  control,
  drop,
  jsonLines,
  tokenize,
} from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

const causes = ({ problems }) => problems.map(({ file, cause }) => `${file}: ${cause.en}`);

test.each([
  ['the app', emptyStore],
  ['the terminal', () => new FileStore()],
])(
  'in %s, a second copy far behind the first in a tar is named, and not loaded',
  async (_, open) => {
    const store = open();
    const pages = bridgeCorpus(
      [1],
      Array.from({ length: 20 }, (_, nth) => nth + 2),
    );
    const copies = { 'b/plain/Bridge/2.txt': '別の橋。', 'b/plain/Bridge/3.txt': bridge(3).plain };
    const report = await drop(store, { 'a.tar': await tar({ ...pages, ...copies }) });
    expect(causes(report)).toEqual([
      'a.tar/b/plain/Bridge/2.txt: Not loaded: a.tar/plain/Bridge/2.txt is page 2 too, with other content.',
    ]);
    expect((await store.sources('Bridge', '2')).plain).toBe(bridge(2).plain);
  },
);

test('text rebuilt from tokens does not come back from doccano as the real text', async () => {
  const { plain, records } = bridge(1);
  const { files, vocabulary } = tokenize(plain);
  const [from, to] = [emptyStore(), emptyStore()];
  await drop(from, {
    'Bridge_dist.json': jsonLines(records),
    'Bridge/tokens/1.txt': files[0],
    'Bridge/vocab.txt': vocabulary,
  });
  const request = { category: 'Bridge', format: 'jsonl' };
  let exported = '';
  for (const { content } of (await openConversion(from, request, control, () => {})).files)
    for await (const line of content()) exported += line;

  expect(causes(await drop(to, { 'a.jsonl': exported }))).toEqual([
    expect.stringContaining('rebuilt from tokens'),
  ]);
  expect(await to.sources('Bridge', '1')).toEqual({});
  expect(causes(await drop(to, { 'plain/Bridge/1.txt': plain }))).toEqual([]);
  expect((await to.labels('Bridge', '1')).spans).toEqual((await from.labels('Bridge', '1')).spans);
});

test.each([
  ['Bridge/tokens/1.txt', '0,999998,999999\n'.repeat(10_000), 'reach far beyond'],
  [
    'a.jsonl',
    jsonLines([{ text: '橋橋', label: Array(101).fill([0, 2, '名']) }]),
    'more than 100 times',
  ],
  ['a.json', `{"page_id":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'page_id cannot be [[['],
])('%s that would take all memory or stack is refused', async (path, content, cause) => {
  const report = await drop(new FileStore(), { [path]: content });
  expect(causes(report)).toEqual([expect.stringContaining(cause)]);
});

test('what a killed run left in a folder is not imported', async () => {
  const store = new FileStore();
  await drop(store, { 'out/.1f.partial/plain/Bridge/1.txt': '途中' });
  expect(await store.categories()).toEqual([]);
});
