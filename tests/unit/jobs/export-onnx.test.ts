import { fromBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema } from 'onnx-buf';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { describe, expect, test } from 'vitest';
import { FEATURES } from '../../../src/extract/features.ts';
import { wordRows } from '../../../src/extract/passages.ts';
import { preparePage } from '../../../src/extract/prepare.ts';
import { standardGraph } from '../../../src/extract/standard-graph.ts';
import { elementCount } from '../../../src/formats/safetensors.ts';
import { exportOnnx } from '../../../src/jobs/exchange/export-onnx.ts';
import { convertClassifier } from '../../../src/jobs/exchange/import-model.ts';
import { openParts, openTagger } from '../../../src/jobs/predict.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { WORD_TABLE } from '../../../src/model/embeddings.ts';
import { findForeignModel, type Classifier } from '../../../src/model/foreign-files.ts';
import { control, dropped, host, readCorpus } from '../../support/foreign.ts';
import { parseLines } from '../../support/shinra-files.ts';
import { tinyBert } from '../../support/tiny-bert.ts';

const { corpus, pages } = await readCorpus('tests/fixtures/checkpoints/Bridge');
const [page] = pages;
const encoder = tinyBert({ text: page.text.source, layers: 1 });
const train = (request) =>
  trainModel(corpus, { epochs: 3, learningRate: 0.01, ...request }, host, control);

async function classifier(wanted) {
  const files = [...(await dropped('tests/fixtures/classifier'))].filter(([path]) => wanted(path));
  const found = (await findForeignModel(new Map(files))) as Classifier;
  return convertClassifier(found, { category: 'News' }, host);
}

function batch(rows, shape = [rows.length, rows[0].length]) {
  return new Tensor('int64', BigInt64Array.from(rows.flat(2), BigInt), shape);
}

/** The id 0 pads. */
const tokenFeeds = (rows, firstSubwords) => ({
  input_ids: batch(rows),
  attention_mask: batch(rows.map((ids) => ids.map(Math.sign))),
  first_subwords: batch(firstSubwords),
});

async function open(model) {
  const { files, inputLines } = await exportOnnx(model, host, control);
  const bytes = new Uint8Array(await files.get('model.onnx').arrayBuffer());
  const session = await InferenceSession.create(bytes, {
    logSeverityLevel: 3,
    intraOpNumThreads: 1,
  });
  const run = async (feeds) => Array.from((await session.run(feeds)).logits.data as Float32Array);
  const manifest = JSON.parse(await files.get('manifest.json').text());
  return { bytes, run, manifest, lines: parseLines(inputLines(page)) };
}

/** The logits that our own decoder ends up with, for every word of the page. */
async function ourLogits(model) {
  const { reader, encoder, decoder } = await openTagger(model, host, control, 'fp32');
  const prepared = preparePage(page, reader);
  const logits = new Float32Array(prepared.words.length * decoder.columns);
  for await (const [passage, output] of encoder?.run(prepared.passages) ?? []) {
    logits.set(wordRows(passage, output), passage.start * decoder.columns);
  }
  decoder.candidates(prepared, logits);
  return Array.from(logits);
}

function expectClose(actual, expected) {
  expect(Math.max(...expected.map(Math.abs))).toBeGreaterThan(0.1);
  expect(actual).toEqual(expected.map((logit) => expect.closeTo(logit, 3)));
}

describe.each([
  ['lite', () => train({ encoder: 'lite' })],
  ['a fine-tuned CRF', () => train({ encoder, depth: 'full', context: false, headsRate: 0.03 })],
  ['the reference method', () => train({ encoder, method: 'reference' })],
  ['a token classifier', () => classifier(() => true)],
])('%s as ONNX', async (name, make) => {
  const model = await make();
  const { bytes, run, manifest, lines } = await open(model);

  test('gives our logits from the inputs that we write', async () => {
    const logits = [];
    for (const { input_ids, first_subwords, features } of lines) {
      const feeds = {
        ...(input_ids && tokenFeeds([input_ids], [first_subwords])),
        ...(features && { features: batch(features, [1, features.length, FEATURES]) }),
      };
      logits.push(...(await run(feeds)));
    }
    expectClose(logits, await ourLogits(model));
    const words = lines.flatMap((line) => line.words);
    expect(logits).toHaveLength(words.length * manifest.outputs[0].columns.length);
  });

  test('has only standard operators, and the inputs that its manifest lists', () => {
    const { graph, opsetImport } = fromBinary(ModelProtoSchema, bytes);
    expect(new Set([...graph.node, ...opsetImport].map(({ domain }) => domain))).toEqual(
      new Set(['']),
    );
    expect(new Set(manifest.inputs.map((input) => input.name))).toEqual(
      new Set(graph.input.map((input) => input.name)),
    );
  });

  if (name === 'lite') return;

  test('gives each token’s logits from ids alone, and the same in a padded batch', async () => {
    const [short, long] = [lines[0].input_ids, lines[1].input_ids];
    const padding = Array(long.length - short.length).fill(0);
    const fromIds = (rows) => {
      const shape = [rows.length, rows[0].length, FEATURES];
      const everyToken = rows.map((ids) => ids.map((_, at) => at));
      const features = batch(Array(elementCount(shape)).fill(0), shape);
      return run({ ...tokenFeeds(rows, everyToken), features });
    };
    const together = await fromIds([long, [...short, ...padding]]);
    const columns = manifest.outputs[0].columns.length;
    const { encoder } = await openTagger(model, host, control, 'fp32');
    for await (const [, ours] of encoder.run([{ ids: Int32Array.from(short) }])) {
      expectClose(await fromIds([short]), [...ours]);
      expectClose(together.slice(long.length * columns).slice(0, ours.length), [...ours]);
    }
  });
});

test('the manifest holds what decoding needs', async () => {
  const model = await train({ encoder: 'lite' });
  const { manifest } = await open(model);
  const { weights } = await openParts(model, host, control);
  expect(manifest.method).toEqual(model.manifest.method);
  expect(manifest.transitions[1][2]).toEqual([
    ...(await weights.read('crf.transitions')).data.slice(15, 18),
  ]);
});

test('a ready graph is handed back as it came', async () => {
  const { bytes, manifest } = await open(
    await classifier((path) => !path.endsWith('.safetensors')),
  );
  const original = (await dropped('tests/fixtures/classifier/onnx')).get(
    'tests/fixtures/classifier/onnx/model.onnx',
  );
  expect(Buffer.from(await original.arrayBuffer()).equals(bytes)).toBe(true);
  expect(manifest.inputs.map(({ name }) => name)).toEqual([
    'input_ids',
    'attention_mask',
    'token_type_ids',
  ]);
});

test('a model beyond the 2 GiB of an ONNX file is refused before it is read', async () => {
  const { bert } = await openParts(await classifier(() => true), host, control);
  const shapes = new Map(bert.weights.shapes).set(WORD_TABLE, [2 ** 25, 16]);
  const huge = { ...bert, weights: { ...bert.weights, shapes } };
  await expect(standardGraph(huge, undefined)).rejects.toThrow('at most 2');
});
