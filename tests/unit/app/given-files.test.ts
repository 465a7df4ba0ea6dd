import { expect, test } from 'vitest';
import { readFileSync } from 'node:fs';
import { sortFiles, withCheckpointsNamed } from '../../../src/app/files/given-files.ts';

function sorted(...paths) {
  const files = paths.map((path) => ({ path, blob: new File([], path.split('/').at(-1)) }));
  const { models, encoder, data } = sortFiles(files);
  return {
    models: models.map(({ name }) => name),
    encoder: encoder && [encoder.name, ...encoder.files.keys()],
    data: data.map(({ path }) => path),
  };
}

test("nothing in an encoder's folder is taken as data", () => {
  const own = ['config.json', 'vocab.txt', 'model.safetensors'];
  const extras = ['1_Pooling/config.json', '.cache/model.safetensors.lock'];
  expect(sorted(...[...own, ...extras].map((path) => `bert/${path}`))).toEqual({
    models: [],
    encoder: ['bert', ...own],
    data: [],
  });
});

test('a checkpoint leaves the data beside it alone, with its vocabulary', () => {
  const data = ['City_dist.json', 'vocab.txt', 'tokens/1.txt'];
  expect(sorted('best.model', 'attributes.txt', ...data)).toEqual({ models: [], data });
});

test('an ONNX export keeps the tokenizer in the folder above it', () => {
  expect(sorted('ner/onnx/model.onnx', 'ner/config.json', 'ner/vocab.txt').data).toEqual([]);
});

test('data and model files beside an encoder are still imported', () => {
  const data = ['work/City_dist.json', 'work/City/vocab.txt', 'work/City/tokens/1.txt'];
  expect(
    sorted('work/pytorch_model.bin', 'work/vocab.txt', 'work/a.shinra-model', ...data),
  ).toMatchObject({
    models: ['a.shinra-model'],
    data,
  });
});

test('archives and results beside a checkpoint are data', () => {
  const data = ['JP-5.zip', 'jawiki.xml.bz2', 'City.json'];
  expect(sorted('best.model', 'attributes.txt', ...data).data).toEqual(data);
});

test('a checkpoint is known by its content where its name ends in .zip', async () => {
  const checkpoint = new Blob([readFileSync('tests/fixtures/torch/zip.bin')]);
  const files = [
    { path: 'best.model.zip', blob: checkpoint },
    { path: 'mine.zip', blob: checkpoint },
    { path: 'JP-5.zip', blob: new Blob([`PK${' '.repeat(28)}html/1.html`]) },
  ];
  const paths = (await withCheckpointsNamed(files)).map(({ path }) => path);
  expect(paths).toEqual(['best.model', 'mine.pt', 'JP-5.zip']);
});
