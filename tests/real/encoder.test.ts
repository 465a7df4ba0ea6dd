import { openAsBlob } from 'node:fs';
import { expect, test } from 'vitest';
import { readFloats, readSafetensors } from '../../src/formats/safetensors.ts';
import { openEncoder } from '../../src/jobs/open-encoder.ts';
import { Encoder } from '../../src/model/encoder.ts';
import { host } from '../support/foreign.ts';
import { realEncoder } from '../support/real-models.ts';

test.each([
  'google-bert/bert-base-multilingual-cased',
  'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
])(
  '%s in fp32 gives PyTorch’s vectors to 1e-3',
  async (name) => {
    // PyTorch wrote these: see bench/peers/vectors.py.
    const file = await openAsBlob(`tests/fixtures/vectors/${name.split('/')[1]}.safetensors`);
    const { metadata, tensors } = await readSafetensors(file);
    const expected = await readFloats(tensors.get('states'));
    const { bert } = await openEncoder(await realEncoder(name), host);
    const { width } = bert.config;
    const encoder = await Encoder.open({ ...(await host.runtime()), precision: 'fp32' }, bert);
    const ours = [];
    for await (const [, states] of encoder.run([
      { ids: Int32Array.from(JSON.parse(metadata.ids)) },
    ])) {
      for (const token of JSON.parse(metadata.tokens))
        ours.push(...states.subarray(token * width, (token + 1) * width));
    }
    await encoder.release();
    expect(ours).toHaveLength(expected.length);
    expect(Math.max(...ours.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-3);
  },
  600_000,
);
