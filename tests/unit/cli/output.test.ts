import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskCache } from '../../../src/cli/disk-cache.ts';
import { writeWhole } from '../../../src/cli/output.ts';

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
