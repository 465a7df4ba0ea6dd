import * as fc from 'fast-check';
import { packTar } from 'modern-tar';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gunzip } from '../../../src/formats/archive/decompress.ts';
import { walkFiles } from '../../../src/formats/archive/walk.ts';
import { readText } from '../../../src/formats/input-file.ts';
import { readRecordFile } from '../../../src/formats/record-reader.ts';
import { tar, tarGz, zip } from '../../support/archives.ts';
import { bridge, filesOf, jsonLines } from '../../support/shinra-files.ts';

const fixture = (name) => readFileSync(`tests/fixtures/archives/${name}`);
const noise = (seed, length) =>
  createHash('shake256', { outputLength: length / 2 })
    .update(String(seed))
    .digest('hex');

async function list(files) {
  const [entries, faults] = [[], []];
  const onFault = (path, error) => faults.push(`${path}: ${error.message}`);
  for await (const entry of walkFiles(files, onFault)) entries.push(entry);
  return { entries, faults };
}

async function unpack(contents) {
  const { entries, faults } = await list(filesOf(contents));
  const texts = {};
  for (const entry of entries)
    texts[entry.path] = await readText(entry).catch((error) => error.message);
  return { texts, faults };
}

const PACKERS = {
  zip: (contents) => zip(contents),
  'stored.zip': (contents) => zip(contents, { level: 0 }),
  '64.zip': (contents) => zip(contents, { zip64: true }),
  tar,
  'tar.gz': tarGz,
  TGZ: tarGz,
};

test('whatever archives hold whatever archives, their files come out the same, in any order', async () => {
  const layers = fc.array(fc.constantFrom(...Object.keys(PACKERS)), { minLength: 1, maxLength: 3 });
  const sizes = fc.array(fc.constantFrom(0, 2, 512, 70_000), { minLength: 1, maxLength: 4 });
  const law = fc.property(layers, sizes, fc.boolean(), async (kinds, lengths, backwards) => {
    const texts = lengths.map((length, nth) => noise(nth, length));
    let contents = Object.fromEntries(texts.map((text, nth) => [`橋/${nth}.txt`, text]));
    for (const kind of kinds) contents = { [`a.${kind}`]: await PACKERS[kind](contents) };
    const { entries, faults } = await list(filesOf(contents));
    expect(faults).toEqual([]);
    expect(entries).toHaveLength(texts.length);
    for (const entry of backwards ? entries.toReversed() : entries) {
      expect(await readText(entry)).toBe(texts[/橋\/(\d)\.txt$/.exec(entry.path)[1]]);
    }
  });
  await fc.assert(law, { seed: 7, numRuns: 40 });
});

test.each([
  ['a tar.gz', 'a.tgz', tarGz],
  ['a compressed zip in a zip', 'a.zip', async (contents) => zip({ 'b.zip': await zip(contents) })],
])('%s is read in small pieces, and once more for all its files', async (_, path, pack) => {
  const texts = Array.from({ length: 12 }, (_, nth) => [`${nth}.txt`, noise(nth, 500_000)]);
  const whole = new Blob([await pack(Object.fromEntries(texts))]);
  const reads = [];
  const watch = (blob) => ({
    size: blob.size,
    slice: (start, end) => watch(blob.slice(start, end)),
    arrayBuffer: () => (reads.push(blob.size), blob.arrayBuffer()),
  });
  const { entries } = await list([{ path, blob: watch(whole) }]);
  for (const [nth, entry] of entries.entries())
    expect((await readText(entry)) === texts[nth][1]).toBe(true);
  expect(entries.map(({ sequential }) => sequential)).toEqual(texts.map(() => true));
  expect(Math.max(...reads)).toBeLessThan(whole.size / 2);
  expect(reads.reduce((sum, size) => sum + size) / whole.size).toBeLessThan(2.9);
});

test('gzip members join, wherever the chunks are cut', async () => {
  const members = ['青葉', '', '白波'].map((text) => gzipSync(text));
  const bytes = Buffer.concat(members);
  for (let cut = 0; cut <= bytes.length; cut++) {
    const chunks = [];
    for await (const chunk of gunzip([bytes.subarray(0, cut), bytes.subarray(cut)]))
      chunks.push(chunk);
    expect(Buffer.concat(chunks).toString()).toBe('青葉白波');
  }
});

test('bzip2 is read across blocks and streams, and around a tar', async () => {
  const { texts } = await unpack({
    'a.txt (1).bz2': fixture('two-streams.txt.bz2'),
    'b.tar.bz2': fixture('bridge.tar.bz2'),
  });
  expect(texts).toEqual({
    'a.txt': `${'青葉橋は青葉市にある。\n'.repeat(9000)}白波橋は白波市にある。\n`,
    'b.tar/plain/Bridge/1.txt': '青葉橋は青葉市にある。\n',
  });
});

test('names from Windows are understood, and litter is left out', async () => {
  const encodeText = () => Uint8Array.of(0x8b, 0xb4, 0x5c, 0x31, 0x2e, 0x74, 0x78, 0x74);
  const { texts } = await unpack({
    'a.zip': await zip({ x: '一' }, { encodeText, useUnicodeFileNames: false }),
    'b.zip': await zip({ '__MACOSX/._1.txt': 'x', 'a/.DS_Store': 'x' }),
  });
  expect(texts).toEqual({ 'a.zip/橋/1.txt': '一' });
});

test.each(['zip', 'tar', 'tar.gz'])(
  'a %s that is cut anywhere says so, and gives no partial file',
  async (kind) => {
    const contents = { '1.txt': noise(1, 3000), '2.txt': noise(2, 3000) };
    const whole = await PACKERS[kind](contents);
    for (const share of [0.01, 0.3, 0.7, 0.99]) {
      const { texts, faults } = await unpack({
        [`a.${kind}`]: whole.slice(0, share * whole.length),
      });
      expect(faults).toEqual([expect.stringMatching(`^a.${kind}: The archive ends early`)]);
      const read = Object.values(texts).filter((text) => !text.includes('ends early'));
      expect(read).toEqual(Object.values(contents).slice(0, read.length));
      if (kind !== 'zip' && share > 0.5) expect(read.length).toBeGreaterThan(0);
    }
  },
);

test('a cut or damaged bz2, a damaged entry, a password and a web page each get their cause', async () => {
  const flipped = (bytes, at) =>
    Uint8Array.from(bytes, (byte, nth) => (nth === at ? byte ^ 1 : byte));
  const stored = Buffer.from(await zip({ '1.txt': 'abcdef' }, { level: 0 }));
  const { texts, faults } = await unpack({
    'cut.txt.bz2': fixture('two-streams.txt.bz2').subarray(0, -20),
    'bad.txt.bz2': flipped(fixture('two-streams.txt.bz2'), 11),
    'bad.zip': flipped(stored, stored.indexOf('abcdef')),
    'locked.zip': await zip({ '1.txt': 'a' }, { password: 'x', zipCrypto: true }),
    'page.zip': '<html>Sign in</html>',
    'page.tar.gz': '<html>Sign in</html>'.repeat(99),
  });
  expect(texts).toEqual({
    'cut.txt': expect.stringContaining('ends early'),
    'bad.txt': expect.stringContaining('not a sound bzip2'),
    'bad.zip/1.txt': expect.stringContaining('not a sound zip'),
  });
  expect(faults).toEqual(
    ['password', 'not a sound zip', 'not a sound tar'].map((words) =>
      expect.stringContaining(words),
    ),
  );
});

test('too many layers and too much expansion are refused', async () => {
  let nested = { '1.txt': 'a' };
  for (let layer = 0; layer < 7; layer++) nested = { 'deep.zip': await zip(nested) };
  const claiming = Buffer.from(await zip({ '1.txt': 'a' }, { zip64: false }));
  claiming.writeUInt32LE(3e9, claiming.indexOf('PK\x01\x02') + 24);
  const zeros = Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(5e6))));
  const { texts, faults } = await unpack({ ...nested, 'big.zip': claiming, 'big.json.gz': zeros });
  expect(faults).toEqual([
    expect.stringContaining('more than 6 deep'),
    expect.stringContaining('200 times'),
  ]);
  expect(texts).toEqual({ 'big.json': expect.stringContaining('200 times') });
});

test('records that are read in stretches keep their lines', async () => {
  const { records } = bridge(1);
  const lines = jsonLines(Array(4000).fill(records).flat());
  for (const text of [
    `${lines}{"page_id":\n`,
    `[\n${lines.replaceAll('\n', ',\n')}{"page_id":1}]`,
  ]) {
    const read = await readRecordFile(filesOf({ 'a.json': text })[0]);
    const shift = Number(text[0] === '[');
    expect(read.records.every(({ line }, nth) => line === nth + 1 + shift)).toBe(true);
    expect([read.records.length, ...read.problems.map(({ line }) => line)]).toEqual([
      8000,
      8001 + shift,
    ]);
  }
});

test.each(['link', 'symlink'])('a %s in a tar is named, and costs only itself', async (type) => {
  const file = (name) => ({ header: { name, size: 1 }, body: 'a' });
  const link = { header: { name: '2.txt', size: 0, type, linkname: '1.txt' } };
  const { texts } = await unpack({ 'a.tar': await packTar([file('1.txt'), link, file('3.txt')]) });
  expect(texts).toEqual({
    'a.tar/1.txt': 'a',
    'a.tar/2.txt': expect.stringContaining('only a link'),
    'a.tar/3.txt': 'a',
  });
});

test('a long file in a tar is read whole after a short one was passed over', async () => {
  const long = 'a'.repeat(3 << 20);
  const blob = new Blob([await tar({ 'short.txt': 'b', 'long.txt': long })]);
  const lengths = [];
  for await (const file of walkFiles([{ path: 'a.tar', blob }], (_, error) => expect.fail(error)))
    if (file.path.endsWith('long.txt')) lengths.push((await readText(file)).length);
  expect(lengths).toEqual([long.length]);
});
