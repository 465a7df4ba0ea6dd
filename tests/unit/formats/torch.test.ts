import { openAsBlob } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../src/corpus/problem.ts';
import { readTorch } from '../../../src/formats/torch.ts';
import { openWeights } from '../../../src/model/weights.ts';

// PyTorch wrote these: see bench/peers/torch_fixtures.py.
const fixture = (name) => openAsBlob(`tests/fixtures/torch/${name}`);
const open = (name, file) => openWeights(new Map([[name, file]]));
const FORMATS = ['zip.bin', 'protocol-4.bin', 'legacy.bin'];

test.each(FORMATS)('%s gives the values of views, shared storages and halves', async (name) => {
  const expected = await open('model.safetensors', await fixture('expected.safetensors'));
  const weights = await open('pytorch_model.bin', await fixture(name));
  expect(weights.shapes).toEqual(new Map([...expected.shapes, ['position_ids', [1, 5]]]));
  for (const tensor of expected.shapes.keys()) {
    expect(await weights.read(tensor), tensor).toEqual(await expected.read(tensor));
  }
  for (const tensor of ['whole', 'transposed', 'permuted']) {
    expect(await weights.readRows(tensor, 1, 3)).toEqual(await expected.readRows(tensor, 1, 3));
  }
});

test('a file that holds any other Python object is refused, with its name', async () => {
  await expect(readTorch(await fixture('whole-module.bin'))).rejects.toThrow('activation.ReLU');
  const printing = new Blob(['cbuiltins\nprint\n)R.']);
  await expect(readTorch(printing)).rejects.toThrow('"builtins.print", which is not read');
});

test.each(FORMATS)('%s is refused when cut short, and never crashes when damaged', async (name) => {
  const bytes = new Uint8Array(await (await fixture(name)).arrayBuffer());
  const place = fc.nat(bytes.length - 1);
  await fc.assert(
    fc.property(place, fc.nat(255), async (at, byte) => {
      await expect(readTorch(new Blob([bytes.subarray(0, at)]))).rejects.toThrow(UserError);
      const outcome = await readTorch(new Blob([bytes.with(at, byte)])).catch((error) => error);
      if (!(outcome instanceof Map)) expect(outcome).toBeInstanceOf(UserError);
    }),
  );
});

test('a clone made without Git LFS says so', async () => {
  const pointer = new Blob(['version https://git-lfs.github.com/spec/v1\n']);
  await expect(open('pytorch_model.bin', pointer)).rejects.toThrow(/pytorch_model.bin: .*LFS/);
});
