import { openAsBlob } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readFloats, readSafetensors } from '../../src/formats/safetensors.ts';
import { openEncoder } from '../../src/jobs/open-encoder.ts';
import { openImportedEncoder } from '../../src/jobs/open-encoder.ts';
import { Encoder } from '../../src/model/encoder.ts';
import { host } from '../support/foreign.ts';
import { realEncoder } from '../support/real-models.ts';

describe.each([
  'google-bert/bert-base-multilingual-cased',
  'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
])('%s', async (name) => {
  // PyTorch wrote these: see bench/peers/vectors.py.
  const file = await openAsBlob(`tests/fixtures/vectors/${name.split('/')[1]}.safetensors`);
  const { metadata, tensors } = await readSafetensors(file);
  const [ids, tokens] = [JSON.parse(metadata.ids), JSON.parse(metadata.tokens)];
  const files = await realEncoder(name);

  test('gives an imported model transformers’ ids for Japanese', async () => {
    const { special, words } = (await openImportedEncoder(files, host)).tokenizer;
    const ours = words(metadata.text).flatMap((word) => word.ids);
    expect([special.open, ...ours, special.close]).toEqual(ids);
  });

  test('gives PyTorch’s vectors to 1e-3 in fp32', async () => {
    const expected = await readFloats(tensors.get('states'));
    const { bert } = await openEncoder(files, host);
    const { width } = bert.config;
    const encoder = await Encoder.open({ ...(await host.runtime()), precision: 'fp32' }, bert);
    const ours = [];
    for await (const [, states] of encoder.run([{ ids: Int32Array.from(ids) }])) {
      for (const token of tokens) ours.push(...states.subarray(token * width, (token + 1) * width));
    }
    await encoder.release();
    expect(ours).toHaveLength(expected.length);
    expect(Math.max(...ours.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-3);
  });
});
