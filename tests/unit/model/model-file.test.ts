import { expect, test } from 'vitest';
import { openModel, packModel, unpackModel } from '../../../src/model/model-file.ts';
import { tinyBert } from '../../support/tiny-bert.ts';

const description = {
  category: 'Airport',
  attributes: ['別名'],
  encoder: { name: 'tiny-bert' },
  method: { kind: 'reference' },
  depth: 'full',
  trainedOn: { pages: 1, spans: 2 },
} as const;
const tensors = new Map([['x', { shape: [3], data: Float32Array.of(1, 2, 3) }]]);
const pack = (encoder?) => packModel({ ...description, attributes: ['別名'] }, tensors, encoder);

test('a model file opens as it was packed, with the encoder that it holds', async () => {
  const { manifest, file } = await pack(tinyBert());
  const model = await openModel(file);
  expect(model.manifest).toEqual(manifest);
  const { weights, encoder } = await unpackModel(model);
  expect(await weights.read('x')).toEqual(tensors.get('x'));
  expect([...encoder.files.keys()]).toEqual([...tinyBert().files.keys()]);
});

test('a flipped bit in any byte is found', async () => {
  const bytes = new Uint8Array(await (await pack()).file.arrayBuffer());
  for (let at = 0; at < bytes.length; at++) {
    const flipped = new Blob([bytes.with(at, bytes[at] ^ 1)]);
    await expect(openModel(flipped), `byte ${at}`).rejects.toThrow(/damaged|not a whole/);
  }
});

test('damage deep in a large file is found, and so is a lost or added end', async () => {
  const encoder = { name: 'large', files: new Map([['a', new Blob([new Uint8Array(9e6)])]]) };
  const { file } = await pack(encoder);
  await openModel(file);
  const flipped = new Blob([file.slice(0, 8.5e6), 'x', file.slice(8.5e6 + 1)]);
  await expect(openModel(flipped)).rejects.toThrow('checksum');
  await expect(openModel(file.slice(0, -1))).rejects.toThrow('cut short');
  await expect(openModel(new Blob([file, '\n']))).rejects.toThrow('checksum');
});
