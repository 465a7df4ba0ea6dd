import { openAsBlob } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readFloats, readSafetensors, writeSafetensors } from '../../../src/formats/safetensors.ts';
import { openWeights } from '../../../src/model/weights.ts';
import { tinyBert, writeEncoder } from '../../support/tiny-bert.ts';

function fileOf(header, data) {
  const json = JSON.stringify(header);
  return new Blob([BigUint64Array.of(BigInt(json.length)), json, data]);
}

test('what is written is read back, under any name', async () => {
  const file = writeSafetensors(
    [
      ['語彙', { data: new Blob(['空港']) }],
      ['__proto__', { data: Float32Array.of(9, 1, 2, 3, 4).subarray(1), shape: [2, 2] }],
      ['ids', { data: Int32Array.of(-7) }],
    ],
    { title: '𠮷' },
  );
  const { metadata, tensors } = await readSafetensors(file);
  expect(metadata).toEqual({ title: '𠮷' });
  expect(await tensors.get('語彙').bytes.text()).toBe('空港');
  expect(await readFloats(tensors.get('__proto__'))).toEqual(Float32Array.of(1, 2, 3, 4));
  expect(new Int32Array(await tensors.get('ids').bytes.arrayBuffer())).toEqual(Int32Array.of(-7));
  await expect(readFloats(tensors.get('ids'))).rejects.toThrow('I32');
});

test.each([
  ['F16', [0x3c00, 0xc100, 0x0001, 0x7c00, 0x7e00], [1, -2.5, 2 ** -24, Infinity, NaN]],
  ['BF16', [0x3f80, 0xc020, 0x0080, 0x7f80, 0x8000], [1, -2.5, 2 ** -126, Infinity, -0]],
])('%s is widened to fp32', async (dtype, bits, values) => {
  const header = { x: { dtype, shape: [5], data_offsets: [0, 10] } };
  const { tensors } = await readSafetensors(fileOf(header, Uint16Array.from(bits)));
  expect([...(await readFloats(tensors.get('x')))]).toEqual(values);
});

test('a file cut at any byte is refused as cut short', async () => {
  const file = writeSafetensors([['x', { data: new Float32Array(3) }]]);
  for (let size = 0; size < file.size; size++) {
    await expect(readSafetensors(file.slice(0, size))).rejects.toThrow('cut short');
  }
});

test('another kind of file, and a header that contradicts itself, are refused', async () => {
  await expect(readSafetensors(new Blob(['<!doctype html>']))).rejects.toThrow('not in the');
  const header = { x: { dtype: 'F32', shape: [3], data_offsets: [0, 8] } };
  await expect(readSafetensors(fileOf(header, new Uint8Array(12)))).rejects.toThrow('at "x"');
});

test('rows read from a file on disk are those of the whole tensor', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'weights-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const encoder = tinyBert();
  const file = await openAsBlob(join(await writeEncoder(encoder, folder), 'model.safetensors'));
  const onDisk = await openWeights(new Map([['model.safetensors', file]]));
  const name = 'encoder.layer.1.output.dense.weight';
  const { shape, data } = await (await openWeights(encoder.files)).read(name);
  expect(shape).toEqual([32, 128]);
  expect(await onDisk.readRows(name, 3, 5)).toEqual(data.slice(3 * 128, 5 * 128));
  await expect(onDisk.readRows(name, 31, 33)).rejects.toThrow('32 rows');
  await expect(onDisk.read('pooler')).rejects.toThrow('no tensor named pooler');
});
