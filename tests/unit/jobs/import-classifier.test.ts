import { expect, test } from 'vitest';
import { LabelDecoder } from '../../../src/extract/label-decoder.ts';
import { Gap } from '../../../src/extract/reading.ts';
import { convertClassifier } from '../../../src/jobs/exchange/import-model.ts';
import { findForeignModel, type Classifier } from '../../../src/model/foreign-files.ts';
import { entitiesOf, meaningOf } from '../../../src/model/labels.ts';
import { openModel } from '../../../src/model/model-file.ts';
// transformers wrote these and the model: see bench/peers/classifier.py.
import expected from '../../fixtures/classifier-tags.json';
import { classify, dropped, host } from '../../support/foreign.ts';

const FOLDER = 'tests/fixtures/classifier';
const files = await dropped(FOLDER);
const config = JSON.parse(await files.get(`${FOLDER}/config.json`).text());

/** `changes` replaces files, or with `undefined` takes them away. */
async function convert(changes = {}, map = {}) {
  const changed = new Map(files);
  for (const [name, content] of Object.entries<string>(changes)) {
    if (content === undefined) changed.delete(`${FOLDER}/${name}`);
    else changed.set(`${FOLDER}/${name}`, new Blob([content]));
  }
  const classifier = (await findForeignModel(changed)) as Classifier;
  const request = { category: 'News', map: new Map<string, string>(Object.entries(map)) };
  return openModel((await convertClassifier(classifier, request, host)).file);
}
const ONLY_GRAPHS = { 'model.safetensors': undefined };

test.each([
  ['weights', {}],
  ['an ONNX export', ONLY_GRAPHS],
])('a classifier from %s gives transformers’ ids, tags and entities', async (_, changes) => {
  expect(await classify(await convert(changes), expected)).toMatchObject(expected);
});

test('a quantised export gives nearly the same tags', async () => {
  const model = await convert({ ...ONLY_GRAPHS, 'onnx/model.onnx': undefined });
  const tags = (await classify(model, expected)).flatMap((row) => row.tags);
  const same = expected.flatMap((row) => row.tags).filter((tag, at) => tag === tags[at]);
  expect(same.length / tags.length).toBeGreaterThan(0.9);
});

test('labels can be renamed, merged and dropped', async () => {
  const [{ entities }] = expected;
  const mapped = async (map) => (await classify(await convert({}, map), [expected[0]]))[0].entities;
  expect(new Set(entities.map(([name]) => name))).toEqual(new Set(['PER', 'LOC']));
  expect(await mapped({ PER: '名', LOC: '名' })).toEqual(
    entities.map(([, ...at]) => ['名', ...at]),
  );
  expect(await mapped({ PER: '' })).toEqual(entities.filter(([name]) => name === 'LOC'));
  await expect(mapped({ ORG: '組織' })).rejects.toThrow('Its labels are PER, LOC');
  await expect(mapped({ PER: '', LOC: '' })).rejects.toThrow('Every label is dropped');
});

const withLabels = (...labels) => ({
  'config.json': JSON.stringify({ ...config, id2label: { ...labels } }),
});

test.each([
  ['unnamed labels', withLabels('LABEL_0', 'LABEL_1'), 'what the labels mean'],
  ['too few labels', withLabels('O', 'PER'), 'gives 5'],
  ['too few labels for its graph', { ...ONLY_GRAPHS, ...withLabels('O', 'PER') }, 'gives 5'],
  ['a damaged graph', { ...ONLY_GRAPHS, 'onnx/model.onnx': 'text' }, 'cannot be run'],
  [
    'a pointer for a graph',
    { ...ONLY_GRAPHS, 'onnx/model.onnx': 'version https://git-lfs' },
    'LFS',
  ],
])('a classifier with %s is refused', async (_, changes, cause) => {
  await expect(convert(changes)).rejects.toThrow(cause);
});

test.each([
  ['B-PER I-PER B-PER O B-LOC', 'PER:0-2 PER:2-3 LOC:4-5'],
  ['O I-PER I-PER I-LOC', 'PER:1-3 LOC:3-4'],
  ['ORG-P ORG-P O 人名 LOC', 'ORG-P:0-2 人名:3-4 LOC:4-5'],
  ['B-PER E-PER I-PER S-PER I-PER', 'PER:0-2 PER:2-3 PER:3-4 PER:4-5'],
  ['U_PER B_PER L_PER', 'PER:0-1 PER:1-3'],
  ['B I O B', 'ENTITY:0-2 ENTITY:3-4'],
  ['B-PER ⏎I-PER', 'PER:0-1 PER:1-2'],
])('the tags %s are the spans %s', (line, spans) => {
  const tags = line.replaceAll('⏎', '').split(' ');
  const gaps = Uint8Array.from(line.split(' '), (tag) => (tag[0] === '⏎' ? Gap.line : Gap.space));
  const names = [...new Set(tags)];
  const entities = entitiesOf(names);
  const labels = names.map((name) => ({
    name,
    attribute: name === 'O' ? undefined : entities.indexOf(meaningOf(name).entity),
  }));
  const logits = Float32Array.from(
    tags.flatMap((tag) => names.map((name) => Number(name === tag))),
  );
  const found = new LabelDecoder(labels).candidates({ gaps, features: new Int32Array() }, logits);
  expect(
    found.map(({ attribute, start, end }) => `${entities[attribute]}:${start}-${end}`).join(' '),
  ).toBe(spans);
});
