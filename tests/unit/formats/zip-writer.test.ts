import { BlobReader, TextWriter, ZipReader } from '@zip.js/zip.js';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gzipped, zipBytes } from '../../../src/formats/zip-writer.ts';

async function* each(items) {
  yield* items;
}

async function zipped(entries) {
  const parts = [];
  for await (const bytes of zipBytes(each(entries))) parts.push(bytes);
  return new ZipReader(new BlobReader(new Blob(parts)), { checkSignature: true });
}

test('another library reads the files back, however their gzip was cut into chunks', async () => {
  const long = Array.from({ length: 2000 }, (_, nth) => `第${nth}大橋𠮷\n`);
  const zip = await zipped([
    { path: '橋/long.txt', gzip: gzipped(each(long)) },
    { path: 'empty.txt', gzip: gzipped(each([])) },
    { path: 'bytes.txt', gzip: Array.from(gzipSync('白波市'), (byte) => Uint8Array.of(byte)) },
  ]);
  const files = {};
  for (const entry of await zip.getEntries())
    files[entry.filename] = await entry.getData(new TextWriter());
  expect(files).toEqual({ '橋/long.txt': long.join(''), 'empty.txt': '', 'bytes.txt': '白波市' });
});

test('a failure while a file is made fails the zip', async () => {
  async function* failing() {
    yield '青葉';
    throw new Error('lost page');
  }
  await expect(zipped([{ path: 'a.txt', gzip: gzipped(failing()) }])).rejects.toThrow('lost page');
});

test.each([
  [['../a'], 'cannot be'],
  [['/a'], 'cannot be'],
  [['a\\..\\b'], 'cannot be'],
  [['C:a'], 'cannot be'],
  [['a/Aux.txt'], 'cannot be'],
  [['が.json', 'か\u3099.json'], 'the same file name'],
])('no zip has the entries %j', async (paths, cause) => {
  const entries = paths.map((path) => ({ path, gzip: [gzipSync('')] }));
  await expect(zipped(entries)).rejects.toThrow(cause);
});
