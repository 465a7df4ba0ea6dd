import { strToU8, zipSync } from 'fflate';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CATEGORY, lighthouses, writeFiles } from '../../e2e/lighthouses.ts';
import { bridge, bridgeCorpus, jsonLines } from '../../support/shinra-files.ts';

const { files, answers } = lighthouses(1);
const [town, year] = bridge(2).records;
let folder;
const at = (path) => join(folder, path);

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'shinra-export-'));
  writeFiles(at('data'), { ...bridgeCorpus([1], [2, 3]), ...files });
});
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

/** Runs a command in this process, and gives all that it printed and its error. */
async function run(name, ...args) {
  const command = (await import(`../../../src/cli/commands/${name}.ts`))[`${name}Command`];
  let printed = '';
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, 'write').mockImplementation((text) => Boolean((printed += text)));
  }
  const error = await command.parseAsync(args, { from: 'user' }).then(
    () => undefined,
    ({ message }) => message,
  );
  return { printed: printed.replaceAll(`${folder}/`, ''), error };
}

function checkZip(entries, ...options) {
  const bytes = Object.entries(entries).map(([path, records]) => [
    path,
    strToU8(jsonLines(records)),
  ]);
  writeFiles(folder, { 'group.zip': zipSync(Object.fromEntries(bytes)) });
  return run('check', at('group.zip'), at('data'), ...options);
}

test('check takes a group’s zip, and names the targets with no record', async () => {
  const { printed, error } = await checkZip({
    'JP-5/Bridge.json': [town, year],
    [`JP-5/${CATEGORY}.json`]: answers,
    'JP-5/README.txt': [],
  });
  expect(error).toBeUndefined();
  expect(printed).toContain('Target pages with no record: 1 (3).');
  expect(printed.match(/is a valid submission for \w+/g)).toHaveLength(2);
});

test('check names each fault of a group by its file, and tells a repeated one once', async () => {
  const { printed, error } = await checkZip({
    'Bridge.json': [town, { ...town, attribute: '色' }, { ...year, attribute: '色' }],
    'mine.json': answers,
    'Tunnel.json': [{ ...town, ENE: '7.7' }],
  });
  expect(error).toContain('Problems: 4.');
  expect(printed).toMatch(/group.zip\/Bridge.json:2: .*no attribute “色”.*this fault: 1\./);
  expect(printed).toContain(`mine.json: In a group, the file for ${CATEGORY} is named`);
  expect(printed).toContain('Tunnel.json: DATA has no category');
});

test('check with --category leaves a group’s other files alone', async () => {
  const group = { 'Bridge.json': [town, year], [`${CATEGORY}.json`]: answers };
  const { printed, error } = await checkZip(group, '--category', 'bridge');
  expect(error).toBeUndefined();
  expect(printed).toContain('is a valid submission for Bridge');
  expect(printed).not.toContain(`${CATEGORY}.json`);
});

test('a result that lies among DATA does not make its own names known', async () => {
  writeFiles(at('data'), { 'Bridge.json': jsonLines([{ ...town, attribute: '色' }]) });
  const { printed } = await run('check', at('data/Bridge.json'), at('data'));
  expect(printed).toContain('no attribute “色”');
});

test('the table holds a result’s values, and the corpus does not take them for labels', async () => {
  writeFiles(folder, { 'Bridge.json': jsonLines([town]) });
  for (const format of ['csv', 'shinra']) {
    await run('convert', at('data'), at('Bridge.json'), '--to', format, '--out', at('out'));
  }
  const read = (path) => readFileSync(at(path), 'utf8');
  expect(readdirSync(at('out')).sort()).toEqual([
    'Bridge.csv',
    `${CATEGORY}.csv`,
    'annotation',
    'html',
    'plain',
  ]);
  expect(read('out/Bridge.csv')).toContain('"2","第2大橋","𠮷浜市",""\r\n');
  expect(read('out/annotation/Bridge_dist.json')).toBe(jsonLines(bridge(1).records));
});

test.each([
  ['shinra', 'data', 'data'],
  ['jsonl', 'out/Bridge.jsonl', 'out'],
  ['jsonl', 'out', 'out'],
])('convert --to %s does not write over its input %s', async (format, input, out) => {
  await run('convert', at('data'), '--to', 'jsonl', '--out', at('out'));
  const { error } = await run('convert', at(input), '--to', format, '--out', at(out));
  expect(error).toContain('is an input');
});
