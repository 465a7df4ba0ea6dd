import { once } from 'node:events';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { builtCli } from '../../support/built-cli.ts';
import {
  bridge,
  bridgeCorpus,
  jsonLines,
  parseLines,
  sliceOf,
} from '../../support/shinra-files.ts';
import { tinyBert, writeEncoder } from '../../support/tiny-bert.ts';

const { folder, read, write, start, run, succeed } = builtCli();
const labelled = Array.from({ length: 16 }, (_, nth) => nth + 1);
const targets = [21, 22, 23, 24, 26];

beforeAll(async () => {
  write(bridgeCorpus(labelled, targets), 'data');
  write({ 'answers.json': jsonLines(targets.flatMap((id) => bridge(id).records)) });
  await succeed('train data --encoder lite --out lite.shinra-model');
}, 120_000);

test('a trained model’s submission slices the source files, passes check and scores well', async () => {
  await succeed('predict data --model lite.shinra-model --out out/Bridge.json');
  for (const { page_id, text_offset, html_offset, ENE } of parseLines(read('out/Bridge.json'))) {
    expect(targets).toContain(Number(page_id));
    expect(sliceOf(read(`data/plain/Bridge/${page_id}.txt`), text_offset)).toBe(text_offset.text);
    expect(sliceOf(read(`data/html/Bridge/${page_id}.html`), html_offset)).toBe(html_offset.text);
    expect(ENE).toBe('9.9');
  }
  expect(await succeed('check out/Bridge.json data')).toContain('is a valid submission');
  const scores = JSON.parse(await succeed('score answers.json out/Bridge.json --json'));
  expect(scores.text.micro_ave.F1).toBeGreaterThan(0.8);
  expect(await succeed('score answers.json answers.json')).toMatch(
    /所在地 +1\.000 +1\.000 +1\.000 +5/,
  );
});

test('a BERT from a folder trains and predicts on the native runtime', async () => {
  await writeEncoder(
    tinyBert({ text: [...labelled, ...targets].map((id) => bridge(id).plain).join('') }),
    join(folder, 'bert'),
  );
  await succeed('train data --encoder bert --out bert.shinra-model');
  rmSync(join(folder, 'bert'), { recursive: true });
  const { out, err } = await run('predict data --model bert.shinra-model --precision fp32');
  expect(err).toContain('native, fp32');
  expect(parseLines(out).map((record) => record.text_offset.text)).toContain('1921年');
  const line = 'predict data --model bert.shinra-model --pages all --workers';
  const onCpu = await succeed(`${line} 1`);
  expect(await succeed(`${line} 3`)).toBe(onCpu);
  // The project installs the runtime without its CUDA files.
  expect(await run(`${line} 2 --device cuda`)).toMatchObject({
    out: onCpu,
    err: expect.stringContaining('The cuda backend was dropped'),
  });
});

test('fine-tuning goes on after Ctrl-C from where it stopped', async () => {
  await writeEncoder(tinyBert({ layers: 1 }), join(folder, 'small'));
  const line =
    'train data --encoder small --method reference --epochs 999 --learning-rate 1e-9 --out slow';
  // Stops a run soon after it has begun to train, and gives what it said.
  async function interrupted() {
    const child = start(line);
    let err = '';
    child.stderr.on('data', (chunk) => {
      err += chunk;
      if (chunk.includes('Training: ')) setTimeout(() => child.kill('SIGINT'), 1500);
    });
    expect(await once(child, 'close')).toEqual([1, null]);
    expect(err).toContain('Run the same command to go on');
    return err;
  }
  expect(await interrupted()).toMatch(/Training: 0\/999\n/);
  expect(await interrupted()).toMatch(/^(?![^]*Training: 0\/999\n)[^]*Training: \d+\/999, loss/);
  expect(readdirSync(folder)).not.toContain('slow');
});

test('loose pages take the model’s category, and a bad one is named without stopping the rest', async () => {
  write({ '21.txt': bridge(21).plain, '22.txt': Uint8Array.of(0x8b, 0xb4) });
  const { out, err } = await run('predict 21.txt 22.txt --model lite.shinra-model');
  expect(err).toContain('22.txt: This is not UTF-8');
  expect(parseLines(out)[0]).toMatchObject({ page_id: '21', ENE: '9.9' });
});

test('no output overwrites an input, under any of its names', async () => {
  symlinkSync(join(folder, 'data'), join(folder, 'link'), 'junction');
  const before = read('data/annotation/Bridge_dist.json');
  for (const line of [
    'convert data --to shinra --out link',
    'train data --encoder lite --out link/annotation/Bridge_dist.json',
    'predict data --model lite.shinra-model --out ./lite.shinra-model',
  ]) {
    expect(await run(line)).toMatchObject({ code: 1, err: expect.stringContaining('is an input') });
  }
  expect(read('data/annotation/Bridge_dist.json')).toBe(before);
});

test('convert writes SHINRA’s layout', async () => {
  await succeed('convert data/annotation data/html --to shinra --out converted');
  for (const path of ['annotation/Bridge_dist.json', 'plain/Bridge/2.txt', 'html/Bridge/21.html']) {
    expect(read(`converted/${path}`)).toBe(read(`data/${path}`));
  }
});

test('a name from a file reaches the terminal as text, not as a control code', async () => {
  write({ 'odd.json': jsonLines([{ ...bridge(21).records[0], attribute: '\x1b[2J' }]) });
  const { out, code } = await run('check odd.json data');
  expect([code, out.includes('\x1b')]).toEqual([1, false]);
  expect(out).toContain('odd.json:1: Bridge has no attribute “\\u001b[2J”');
});

test.each([
  ['train nowhere --out m', 'nowhere does not exist'],
  ['train data/plain --out m', 'no labels to train on'],
  ['train data --out m --encoder ./nowhere', 'is not a folder'],
  ['predict data --model lite.shinra-model --shard 2/2', 'from 0 to N-1'],
  ['predict data --model answers.json --out m', 'model'],
  [
    'predict plain --model lite.shinra-model --out m',
    'The model is for Bridge, but DATA has Tunnel',
  ],
  ['score answers.json data/plain/Bridge/1.txt', '1.txt:1: This is not a complete JSON record'],
])('“%s” fails with its cause and writes nothing', async (line, cause) => {
  write({ 'plain/Tunnel/1.txt': bridge(1).plain });
  expect(await run(line)).toMatchObject({ code: 1, out: '', err: expect.stringContaining(cause) });
  expect(readdirSync(folder)).not.toContain('m');
});
