import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'vite';
import { afterAll, beforeAll, expect } from 'vitest';

/** The command, built for one test file into a folder that it also runs in. */
export function builtCli() {
  const folder = mkdtempSync(join(tmpdir(), 'shinra-cli-'));
  const read = (path) => readFileSync(join(folder, path), 'utf8');

  function write(contents, under = '') {
    for (const [name, content] of Object.entries(contents)) {
      mkdirSync(dirname(join(folder, under, name)), { recursive: true });
      writeFileSync(join(folder, under, name), content);
    }
  }

  function start(line) {
    const env = { ...process.env, SHINRA_CACHE: join(folder, 'cache') };
    return spawn(process.execPath, ['dist/cli/main.js', ...line.split(' ')], { cwd: folder, env });
  }

  async function run(line) {
    const child = start(line);
    const [out, err, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { out, err, code };
  }

  async function succeed(line) {
    const { out, err, code } = await run(line);
    expect(code, err).toBe(0);
    return out;
  }

  beforeAll(async () => {
    await build({
      configFile: 'vite.cli.config.ts',
      logLevel: 'error',
      build: { outDir: join(folder, 'dist/cli') },
    });
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
    write({ 'package.json': '{"type":"module"}' });
  }, 120_000);
  afterAll(() => rmSync(folder, { recursive: true }));
  return { folder, read, write, start, run, succeed };
}
