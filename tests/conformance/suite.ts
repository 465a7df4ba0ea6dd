// One suite for every backend. Each case takes a backend and throws if it fails.
import { openStudent } from '../../src/extract/student.ts';
import { DEFAULT_RECIPE } from '../../src/extract/recipe.ts';
import { step } from '../../src/extract/fit.ts';
import { Trunk } from '../../src/extract/trunk.ts';
import { chooseRuntime } from '../../src/model/choose-runtime.ts';
import { Encoder } from '../../src/model/encoder.ts';
import { headsOf } from '../../src/model/heads.ts';
import { randomBertWeights, randomTensor } from '../../src/model/random-bert.ts';
import { seededRandom } from '../../src/model/random.ts';
import { weightsInMemory } from '../../src/model/weight-views.ts';
import { isOnGpu } from '../../src/runtime/runtime.ts';
import { plainBert } from '../support/plain-bert.ts';

const CONFIG = { width: 32, layers: 2, heads: 2, epsilon: 1e-12, firstPosition: 2, maxLength: 70 };
const VOCABULARY = 12;

function sequencesOf(lengths, seed = 0) {
  const random = seededRandom(seed);
  return lengths.map((length) => ({
    ids: Int32Array.from({ length }, () => random() * VOCABULARY),
    firstSubwords: Int32Array.from({ length }, (_, at) => at),
  }));
}

function expectBelow(value, limit, what) {
  if (!(value < limit)) throw new Error(`${what} is ${value}, and must be below ${limit}.`);
}

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

async function expectPlainStates(
  backend,
  precision,
  limit,
  tensors = randomBertWeights(CONFIG, VOCABULARY),
) {
  const bert = { config: CONFIG, weights: weightsInMemory(tensors) };
  const encoder = await Encoder.open({ ...backend, precision }, bert);
  const waiting = new Set(sequencesOf([1, 5, 33, 70, 32]));
  for await (const [sequence, states] of encoder.run([...waiting])) {
    const expected = plainBert(tensors, CONFIG, sequence.ids).flat();
    const errors = expected.map((value, at) => Math.abs(value - states[at]));
    expectBelow(Math.max(...errors), limit, `The error on ${sequence.ids.length} tokens`);
    waiting.delete(sequence);
  }
  await encoder.release();
  expectBelow(waiting.size, 1, 'The number of sequences left out');
}

/** Compares each gradient, with dropout on, to the slope of a fixed linear loss. */
async function expectFiniteDifferences(backend, layers, headShapes, lengths, isChecked) {
  const config = { ...CONFIG, layers };
  const random = seededRandom(1);
  const tensors = randomBertWeights(config, VOCABULARY);
  for (const [name, shape] of Object.entries(headShapes)) {
    tensors.set(`heads.${name}.weight`, randomTensor(shape, 0.3, random));
    tensors.set(`heads.${name}.bias`, randomTensor([shape[0]], 0.3, random));
  }
  const weights = weightsInMemory(tensors);
  const examples = sequencesOf(lengths);
  const plan = { bert: { config, weights }, heads: headsOf(weights), dropout: 0.1 };
  const trunk = await Trunk.open(backend, plan, examples);
  const loss = async () => {
    let total = 0;
    const draws = seededRandom(2);
    const gradientOf = (_, logits) => {
      const slopes = randomTensor([logits.length], 1, draws).data;
      total += dot(logits, slopes);
      return slopes;
    };
    await trunk.learn(examples, gradientOf, seededRandom(3));
    return total;
  };
  await loss();
  const checked = [...trunk.parameters]
    .filter(([name]) => isChecked(name))
    .map(([name, { data }]) => [name, data, trunk.optimiser.gradient(name).slice()]);
  expectBelow(0, checked.length, 'Zero, against the number of gradients checked,');
  for (const [name, data, gradient] of checked) {
    // Along the gradient the slope stands clear of fp32's noise. The random part finds what it lacks.
    const size = Math.sqrt(dot(gradient, gradient));
    const direction = randomTensor([data.length], data.length ** -0.5, random).data.map(
      (value, at) => value + gradient[at] / (size + 1e-3),
    );
    const original = data.slice();
    const lossAt = (distance) => {
      data.set(original.map((value, at) => value + distance * direction[at]));
      return loss();
    };
    const slope = ((await lossAt(0.005)) - (await lossAt(-0.005))) / 0.01;
    data.set(original);
    const error = Math.abs(slope - dot(gradient, direction));
    expectBelow(error, 0.01 * size + 0.01, `The error of the gradient of ${name}`);
  }
  await trunk.release();
}

const onCpus = ['wasm', 'native'];
const everywhere = ['webgpu', ...onCpus];

/** The backend, but a graph with a node that the GPU cannot run fails to open. */
function withoutCpu(backend) {
  const extra = { session: { disable_cpu_ep_fallback: '1' } };
  const create = (graph, options) =>
    backend.ort.InferenceSession.create(graph, { ...options, extra });
  return { ...backend, ort: { Tensor: backend.ort.Tensor, InferenceSession: { create } } };
}

export const CASES = [
  {
    name: 'predicts with every node on the GPU, which int8 could not',
    backends: ['webgpu'],
    async run(backend) {
      const tensors = randomBertWeights(CONFIG, VOCABULARY);
      tensors.set('heads.output.weight', randomTensor([2, CONFIG.width], 1, seededRandom()));
      tensors.set('heads.output.bias', randomTensor([2], 1, seededRandom()));
      const bert = { config: CONFIG, weights: weightsInMemory(tensors) };
      const open = (precision) =>
        Encoder.open({ ...withoutCpu(backend), precision }, bert, { heads: headsOf(bert.weights) });
      const { runtime } = await chooseRuntime([{ name: backend.name, load: async () => backend }]);
      for (const precision of ['fp32', runtime.precision]) await (await open(precision)).release();
      expectBelow(
        await open('int8').then(
          () => 1,
          () => 0,
        ),
        1,
        'The number of int8 graphs opened',
      );
    },
  },
  {
    name: 'passes the known-answer check',
    backends: everywhere,
    async run(backend) {
      await chooseRuntime([{ name: backend.name, load: async () => backend }]);
    },
  },
  {
    name: 'gives the token states of a plain BERT in fp32, whatever the padding',
    backends: everywhere,
    run: (backend) => expectPlainStates(backend, 'fp32', 1e-4),
  },
  {
    name: 'stays near the token states of a plain BERT in int8',
    backends: onCpus,
    run: (backend) => expectPlainStates(backend, 'int8', 0.15),
  },
  {
    name: 'stays near the token states of a plain BERT in fp16, or does not choose it',
    backends: everywhere,
    async run(backend) {
      const { runtime } = await chooseRuntime([{ name: backend.name, load: async () => backend }]);
      // A CPU runs the same graph, slowly, which lets it be tested with no GPU.
      await expectPlainStates(backend, isOnGpu(backend) ? runtime.precision : 'fp16', 0.03);
    },
  },
  {
    name: 'gives the right token states for an encoder whose values overflow fp16',
    backends: everywhere,
    async run(backend) {
      const { runtime } = await chooseRuntime([{ name: backend.name, load: async () => backend }]);
      // The first overflows at once, the second only if it is squared in fp16.
      for (const [part, value, limit] of [
        ['intermediate', 1e5, 1e-3],
        ['output', 1e3, 0.03],
      ]) {
        const tensors = randomBertWeights(CONFIG, VOCABULARY);
        tensors.get(`encoder.layer.0.${part}.dense.bias`).data[3] = value;
        await expectPlainStates(
          backend,
          isOnGpu(backend) ? runtime.precision : 'fp16',
          limit,
          tensors,
        );
      }
    },
  },
  {
    name: 'gives gradients that match finite differences for every kind of weight',
    backends: everywhere,
    run: (backend) =>
      expectFiniteDifferences(
        backend,
        2,
        { output: [4, 32] },
        [9, 4],
        (name) => !name.includes('layer.1.'),
      ),
  },
  {
    name: 'gives gradients that match finite differences for two-layer heads',
    backends: everywhere,
    run: (backend) =>
      expectFiniteDifferences(backend, 0, { hidden: [64, 32], output: [6, 64] }, [9, 4], (name) =>
        name.startsWith('heads.'),
      ),
  },
  {
    name: 'loses no embedding gradient among thousands of repeated ids',
    backends: everywhere,
    run: (backend) =>
      expectFiniteDifferences(backend, 0, { output: [4, 32] }, Array(128).fill(24), (name) =>
        name.endsWith('trained_rows'),
      ),
  },
  {
    name: 'gives nearly the same gradients in int8, with padding and a few dominant tokens',
    backends: onCpus,
    async run(backend) {
      const tensors = randomBertWeights(CONFIG, VOCABULARY);
      tensors.set('heads.output.weight', randomTensor([4, 32], 0.3, seededRandom(1)));
      tensors.set('heads.output.bias', randomTensor([4], 0.3, seededRandom(1)));
      const weights = weightsInMemory(tensors);
      const examples = sequencesOf([60, 41, 9]);
      const gradients = async (precision) => {
        const plan = { bert: { config: CONFIG, weights }, heads: headsOf(weights), dropout: 0.1 };
        const trunk = await Trunk.open({ ...backend, precision }, plan, examples);
        const draws = seededRandom(2);
        const slopes = (_, logits) => logits.map(() => (draws() - 0.5) * 1e-3 ** draws());
        await trunk.learn(examples, slopes, seededRandom(3));
        await trunk.release();
        const names = [...trunk.parameters.keys()].filter((name) => /layer.*weight$/.test(name));
        return names.map((name) => [name, trunk.optimiser.gradient(name)]);
      };
      const [exact, rounded] = [await gradients('fp32'), await gradients('int8')];
      const errors = exact.map(([name, gradient], nth) => {
        const difference = gradient.map((value, at) => value - rounded[nth][1][at]);
        const error = Math.sqrt(dot(difference, difference) / dot(gradient, gradient));
        expectBelow(error, 0.06, `The relative error of the gradient of ${name}`);
        return error;
      });
      expectBelow(1e-3, Math.max(...errors), 'What shows that int8 ran');
    },
  },
  {
    name: 'lowers the loss by fine-tuning',
    backends: everywhere,
    async run(backend) {
      const examples = sequencesOf([12, 10, 11]).map((sequence) => {
        const starts = [...sequence.ids.keys()].filter((at) => sequence.ids[at] < 4);
        const spans = starts.map((start) => ({ attribute: 0, start, end: start + 1 }));
        const labels = { spans, rejected: [], complete: true };
        const gaps = new Uint8Array(sequence.ids.length);
        return { ...sequence, labels, gaps, features: new Int32Array() };
      });
      const config = { ...CONFIG, layers: 1 };
      const bert = { config, weights: weightsInMemory(randomBertWeights(config, VOCABULARY)) };
      const recipe = { ...DEFAULT_RECIPE, method: 'reference', depth: 'full' };
      const student = await openStudent(examples, 1, recipe, { backend, bert });
      const schedule = { seed: 0, encoderRate: 5e-3, headsRate: 0, warmUp: false };
      const losses = [];
      for (let number = 1; number <= 8; number++) {
        losses.push((await step(student, [examples], schedule, number, 0)).loss);
      }
      await student.trunk.release();
      expectBelow(losses.at(-1), losses[0] * 0.8, 'The last loss');
    },
  },
];
