import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskCache } from '../../../src/cli/disk-cache.ts';
import { writeFolder } from '../../../src/cli/output-folder.ts';
import { writeWhole } from '../../../src/cli/output.ts';
import { Journal } from '../../../src/cli/predict/journal.ts';
import { newProgress } from '../../../src/cli/predict/sink.ts';

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'shinra-output-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a write that fails half-way leaves the old file, and nothing else', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'a.json'), 'old');
  async function* failing() {
    yield 'new';
    throw new Error('broke');
  }
  await expect(writeWhole(join(folder, 'a.json'), failing())).rejects.toThrow('broke');
  expect(readdirSync(folder)).toEqual(['a.json']);
  expect(readFileSync(join(folder, 'a.json'), 'utf8')).toBe('old');
});

const file = (path, text = 'new') => ({
  path,
  async *content() {
    yield text;
  },
});
const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

async function predictInto(folder, path) {
  const journal = await Journal.open(join(folder, '.partial'), [path], {});
  await journal.write(['new'], newProgress());
  await journal.finish();
}

test.each([
  ['by itself', (_, path) => writeWhole(path, file().content())],
  ['with its folder', (folder) => writeFolder(folder, [file('a.json')], [])],
  ['by a prediction', predictInto],
])('a private file stays private when it is replaced %s', async (_, write) => {
  const folder = scratch();
  const path = join(folder, 'a.json');
  writeFileSync(path, 'old', { mode: 0o600 });
  await write(folder, path);
  expect(readFileSync(path, 'utf8')).toBe('new');
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a folder gains the new files, keeps its others, and writes through no link', async () => {
  const folder = scratch();
  mkdirSync(join(folder, 'out/a'), { recursive: true });
  for (const path of ['out/a/1', 'out/a/2', 'outside']) writeFileSync(join(folder, path), 'old');
  symlinkSync('../outside', join(folder, 'out/link'));
  await writeFolder(join(folder, 'out'), [file('a/1'), file('b/c/3'), file('link')], []);
  const paths = ['out/a/1', 'out/a/2', 'out/b/c/3', 'out/link', 'outside'];
  const texts = paths.map((path) => readFileSync(join(folder, path), 'utf8'));
  expect(texts).toEqual(['new', 'old', 'new', 'new', 'old']);
  expect(readdirSync(join(folder, 'out')).sort()).toEqual(['a', 'b', 'link']);
});

test.each([
  [['a', '../b'], 'cannot be a file’s name'],
  [['a', '/b'], 'cannot be a file’s name'],
  [['a', 'A'], 'the same file name'],
  [['a', 'taken/b'], 'is a file, where a folder must go'],
])('a folder with %j is not written at all', async (paths, cause) => {
  const folder = scratch();
  mkdirSync(join(folder, 'out'));
  writeFileSync(join(folder, 'out/taken'), 'old');
  const files = paths.map((path) => file(path));
  await expect(writeFolder(join(folder, 'out'), files, [])).rejects.toThrow(cause);
  expect(listing(folder)).toEqual(['out', 'out/taken']);
});

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])(
  'after %s in the middle, no file or folder has its final name',
  async (signal) => {
    const folder = scratch();
    const child = spawn(process.execPath, ['tests/support/stalled-write.ts', folder]);
    onTestFinished(() => child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    child.kill(signal);
    expect((await once(child, 'exit'))[1]).toBe(signal);
    const hidden = expect.stringMatching(/^\..*\.partial$/);
    expect(readdirSync(folder)).toEqual(signal === 'SIGKILL' ? [hidden, hidden] : []);
  },
);

test('the cache keeps any key inside its folder, and clears only its own files', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  const cache = diskCache(folder);
  await cache.put('../a/1', new Blob(['one']));
  await cache.put('b/2', new Blob(['two']).stream());
  await cache.clear('b/');
  expect([await (await cache.get('../a/1')).text(), await cache.get('b/2')]).toEqual([
    'one',
    undefined,
  ]);
  await cache.clear('');
  expect(readdirSync(folder)).toEqual(['notes.txt']);
});
