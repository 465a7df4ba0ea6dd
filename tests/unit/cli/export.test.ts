import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseLines } from '../../support/shinra-files.ts';

const folder = mkdtempSync(join(tmpdir(), 'shinra-export-'));
const at = (path) => join(folder, path);

function run(line) {
  const env = { ...process.env, SHINRA_CACHE: at('cache') };
  const options = { cwd: folder, env, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, ['cli/main.js', ...line.split(' ')], options);
}

function succeed(line) {
  const result = run(line);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const places = (lines) =>
  parseLines(lines)
    .map(({ page_id, attribute, text_offset: { start, end } }) =>
      JSON.stringify([`${page_id}`, attribute, start, end]),
    )
    .sort();

beforeAll(async () => {
  await build({
    configFile: 'vite.cli.config.ts',
    logLevel: 'error',
    build: { outDir: at('cli') },
  });
  symlinkSync(resolve('node_modules'), at('node_modules'), 'junction');
  writeFileSync(at('package.json'), '{"type":"module"}');
  cpSync('tests/fixtures/checkpoints', folder, { recursive: true });
  cpSync('tests/fixtures/classifier', at('classifier'), { recursive: true });
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('a checkpoint becomes a self-contained model that predicts as PyTorch does, and then ONNX', () => {
  cpSync(at('encoder'), at('gone'), { recursive: true });
  const { stderr } = succeed('export linear.model --encoder gone --data Bridge --out model');
  expect(stderr).toContain('Heads: linear');
  renameSync(at('gone'), at('elsewhere'));
  const { stdout } = succeed('predict Bridge --model model --pages all');
  expect(places(stdout)).toEqual(places(readFileSync(at('linear.jsonl'), 'utf8')));

  succeed('export model --onnx --data Bridge --out onnx');
  expect(readdirSync(at('onnx')).sort()).toEqual([
    'config.json',
    'inputs.jsonl',
    'manifest.json',
    'model.onnx',
    'tokenizer_config.json',
    'vocab.txt',
  ]);
});

test('a ready ONNX file becomes a model with its labels mapped', () => {
  succeed(
    'export classifier/onnx/model_quantized.onnx --map PER=人名 --map LOC= --category Bridge --out ner',
  );
  const records = parseLines(succeed('predict Bridge --model ner --pages all').stdout);
  expect(new Set(records.map(({ attribute }) => attribute))).toEqual(new Set(['人名']));
});

test.each([
  ['linear.model --encoder encoder', 'two kinds of head'],
  ['linear.model --encoder encoder --data Bridge --heads two-layer', 'not two-layer'],
  ['classifier --heads linear', 'does not apply'],
  ['encoder', 'has no weights'],
  ['missing.model', 'does not exist'],
])('export %s says why it cannot, and writes nothing', (words, cause) => {
  const { status, stderr } = run(`export ${words} --out refused`);
  expect([status, existsSync(at('refused'))]).toEqual([1, false]);
  expect(stderr).toContain(cause);
});

test.each([
  'linear.model --encoder encoder --heads linear --out linear.model',
  'classifier --onnx --out classifier',
])('export %s does not overwrite its input', (words) => {
  expect(run(`export ${words}`).stderr).toContain('is an input');
});
