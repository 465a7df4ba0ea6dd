import * as ort from 'onnxruntime-node';
import { expect, test } from 'vitest';
import { chooseRuntime, KNOWN_ANSWER } from '../../../src/model/choose-runtime.ts';
import { randomBertWeights } from '../../../src/model/random-bert.ts';
import { CASES } from '../../conformance/suite.ts';
import { plainBert } from '../../support/plain-bert.ts';

const native = { name: 'native', threads: 2, ort };

for (const { name, run } of CASES.filter(({ backends }) => backends.includes('native'))) {
  test(`the native backend ${name}`, () => run(native));
}

test('the known answer is what a plain BERT gives', () => {
  const { config, vocabulary, cases } = KNOWN_ANSWER;
  for (const { ids, values } of cases) {
    const [first] = plainBert(randomBertWeights(config, vocabulary), config, ids);
    values.forEach((value, at) => expect(first[at]).toBeCloseTo(value, 3));
  }
});

test.each([0.5, NaN])(
  'a backend whose values are off by %d is dropped for the next',
  async (error) => {
    const create = async (...given) => {
      const session = await ort.InferenceSession.create(...given);
      const run = async (feeds) => {
        const results = await session.run(feeds);
        results.output.data[0] += error;
        return results;
      };
      return { inputNames: session.inputNames, run, release: () => session.release() };
    };
    const faulty = { name: 'native', threads: 1, ort: { ...ort, InferenceSession: { create } } };
    const { runtime, dropped } = await chooseRuntime([
      { name: 'wasm', load: async () => faulty },
      { name: 'native', load: async () => native },
    ]);
    expect(runtime.ort).toBe(ort);
    expect(dropped).toEqual([{ name: 'wasm', cause: 'It gave wrong values for a known model.' }]);
  },
);
