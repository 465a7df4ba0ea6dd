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

/** The native backend, with an error added to the output of each graph that `isFaulty`. */
function faulty(error, isFaulty = (graph) => graph) {
  const create = async (graph, options) => {
    const session = await ort.InferenceSession.create(graph, options);
    const run = async (feeds) => {
      const results = await session.run(feeds);
      if (isFaulty(Buffer.from(graph))) results.output.data[0] += error;
      return results;
    };
    return { inputNames: session.inputNames, run, release: () => session.release() };
  };
  return { name: 'native', threads: 1, ort: { ...ort, InferenceSession: { create } } };
}

test.each([0.5, NaN])(
  'a backend whose values are off by %d is dropped for the next',
  async (error) => {
    const { runtime, dropped } = await chooseRuntime([
      { name: 'wasm', load: async () => faulty(error) },
      { name: 'native', load: async () => native },
    ]);
    expect(runtime.ort).toBe(ort);
    expect(dropped).toEqual([{ name: 'wasm', cause: 'It gave wrong values for a known model.' }]);
  },
);

test.each([
  [undefined, 0, 'fp16'],
  ['int8', 0, 'fp16'],
  ['fp32', 0, 'fp32'],
  [undefined, 0.05, 'fp32'],
  [undefined, NaN, 'fp32'],
])('asked for %s, a GPU whose fp16 is off by %d runs %s', async (asked, error, expected) => {
  const gpu = { ...faulty(error, (graph) => graph.includes('Cast')), provider: 'cpu' };
  const choice = await chooseRuntime([{ name: 'native', load: async () => gpu }], asked);
  expect(choice).toMatchObject({ runtime: { precision: expected }, dropped: [] });
});
