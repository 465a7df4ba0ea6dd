import { spawnSync } from 'node:child_process';
import { linkSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { tar } from '../../support/archives.ts';
import { builtCli } from '../../support/built-cli.ts';
import { xmlDump } from '../../support/dumps.ts';
import { bridge, bridgeCorpus, jsonLines, parseLines } from '../../support/shinra-files.ts';
import { tinyBert, writeEncoder } from '../../support/tiny-bert.ts';

const { folder, read, write, run, succeed } = builtCli();
const DIST = 'data/annotation/Bridge_dist.json';
const listing = (path) => readdirSync(join(folder, path), { recursive: true }).sort();

/** `script` has the command as `"$@"`. */
function inShell(script, line) {
  const command = [process.execPath, 'dist/cli/main.js', ...line.split(' ')];
  const env = { ...process.env, SHINRA_CACHE: join(folder, 'cache') };
  return spawnSync('sh', ['-c', script, 'sh', ...command], { cwd: folder, env, encoding: 'utf8' });
}

beforeAll(async () => {
  write(bridgeCorpus([1, 2, 3, 4, 5, 6], [7, 8]), 'data');
  write({ 'dump.xml': xmlDump(), 'ids/Dump.csv': '11\n' });
  await writeEncoder(tinyBert(), join(folder, 'bert'));
  symlinkSync(DIST, join(folder, 'soft'));
  symlinkSync('data', join(folder, 'alias'));
  linkSync(join(folder, DIST), join(folder, 'hard'));
  await succeed('train data --encoder lite --out model');
}, 120_000);

test.each([
  ['train data --encoder lite --out soft', DIST],
  ['train data --encoder lite --out hard', DIST],
  [`train data --encoder lite --out new/../${DIST}`, DIST],
  ['train data --encoder ./bert --out bert/vocab.txt', 'bert/vocab.txt'],
  ['predict data --model model --out ./model', 'model'],
  ['predict data --model model --out alias/plain/Bridge/7.txt', 'data/plain/Bridge/7.txt'],
  ['convert data --to shinra --out alias', DIST],
  ['convert dump.xml --category Dump --ids ids/Dump.csv --to csv --out ids', 'ids/Dump.csv'],
])('%s does not overwrite its input', async (line, input) => {
  const before = read(input);
  const { code, err } = await run(line);
  expect([code, err]).toEqual([1, expect.stringContaining('is an input')]);
  expect(read(input)).toBe(before);
});

test.each([
  'train data --encoder lite --out full/old',
  'predict data --model model --out full/old',
  'convert data --to shinra --out full',
  'convert data --to shinra --out full/new',
  'export model --onnx --out full',
])('%s changes nothing when the disk has no room', (line) => {
  write({ 'full/old': 'old' });
  const { status, stderr } = inShell('ulimit -f 1; exec "$@"', line);
  expect([status, stderr]).toEqual([1, expect.stringContaining('There is no room to write')]);
  // `predict` keeps its records, to go on from.
  expect(listing('full').filter((path) => !path.startsWith('.old.partial'))).toEqual(['old']);
  expect(read('full/old')).toBe('old');
});

test('standard output that has no room fails with its cause, once', () => {
  const { status, stderr } = inShell(
    'ulimit -f 0; exec "$@" > printed',
    'predict data --model model',
  );
  expect([status, stderr.match(/^error: .{16}/gm)]).toEqual([1, ['error: There is no room']]);
});

test('--out /dev/stdout adds to the file that the shell opened', () => {
  write({ log: '{"earlier":true}\n' });
  inShell('exec "$@" >> log', 'predict data --model model --out /dev/stdout');
  const [first, second] = parseLines(read('log'));
  expect([first, second.page_id]).toEqual([{ earlier: true }, '7']);
});

test('names from files stay inside the output folder, and come back as they were', async () => {
  const names = ['../../up', '/root', '..\\up', 'C:up', '..', 'nul', 'COM1.x', 'end.'];
  const pages = names.map((name) => ({
    id: name,
    category: name,
    text: '橋',
    label: [[0, 1, '名']],
  }));
  write({
    'names/in/pages.jsonl': jsonLines(pages),
    'names/in/a.tar': await tar({ '../../../plain/Bridge/1.txt': bridge(1).plain }),
  });
  await succeed('convert names/in --to shinra --out names/a/b/out');
  const written = listing('names').filter((path) => !/^(?:in|a$|a\/b$)/.test(path));
  expect(written.filter((path) => !path.startsWith('a/b/out'))).toEqual([]);
  expect(listing('names/a/b/out/plain').filter((path) => !path.includes('/'))).toEqual(
    [
      '%2E.%2F..%2Fup',
      '%2Froot',
      '%2E.%5Cup',
      'C%3Aup',
      '%2E%2E',
      '%6Eul',
      '%43OM1.x',
      'end%2E',
      'Bridge',
    ].sort(),
  );
  await succeed('convert names/a/b/out --to jsonl --out names/back');
  const back = listing('names/back').flatMap((name) => parseLines(read(`names/back/${name}`)));
  expect(back.map(({ category, id }) => [category, id]).sort()).toEqual(
    [['Bridge', '1'], ...names.map((name) => [name, name])].sort(),
  );
});

test('control codes in names reach the terminal as text', async () => {
  const name = 'a\x1b[2J\x9b\u202e\r\nb';
  const label = [
    [0, 1, name],
    [5, 9, name],
  ];
  write({ [`codes/${name}.jsonl`]: jsonLines([{ id: name, category: name, text: '橋', label }]) });
  for (const line of ['preview codes', 'convert codes --to iob2 --out coded', `preview -${name}`]) {
    const { out, err } = await run(line);
    expect(out + err).toContain('a\\u001b[2J\\u009b\\u202e\\u000d');
    expect((out + err).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});
