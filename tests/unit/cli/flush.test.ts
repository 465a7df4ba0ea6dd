import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeFolder } from '../../../src/cli/output-folder.ts';
import { writeWhole } from '../../../src/cli/output.ts';

async function* content() {
  yield 'new';
}

test.each([
  ['by itself', (path) => writeWhole(join(path, 'a.json'), content())],
  ['in a folder', (path) => writeFolder(path, [{ path: 'a.json', content }], [])],
])('a file written %s is whole on the disk before it takes its name', async (_, write) => {
  const folder = fs.mkdtempSync(join(tmpdir(), 'shinra-flush-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const flushes = [];
  const { fsync } = fs;
  const spy = vi.spyOn(fs, 'fsync').mockImplementation((file, done) => {
    flushes.push({ size: fs.fstatSync(file).size, named: fs.existsSync(join(folder, 'a.json')) });
    fsync(file, done);
  });
  onTestFinished(() => spy.mockRestore());
  await write(folder);
  expect(flushes).toEqual([{ size: 3, named: false }]);
});
