import { messageOf, UserError } from '../corpus/problem.ts';
import {
  isOnGpu,
  type BackendCandidate,
  type BackendName,
  type Precision,
  type Runtime,
} from '../runtime/runtime.ts';
import type { BertConfig } from './bert.ts';
import { Encoder } from './encoder.ts';
import { randomBertWeights } from './random-bert.ts';
import { weightsInMemory } from './weight-views.ts';

export interface RuntimeChoice {
  readonly runtime: Runtime;
  readonly dropped: { readonly name: BackendName; readonly cause: string }[];
}

/** A tiny encoder, two sequences, and the first values of each one's first token state. */
export const KNOWN_ANSWER = {
  config: { width: 32, layers: 2, heads: 2, epsilon: 1e-12, firstPosition: 0, maxLength: 72 },
  vocabulary: 8,
  cases: [
    {
      ids: Int32Array.from({ length: 70 }, (_, at) => (at * at + (at % 3)) % 8),
      values: [-0.5172, -1.0179, -0.267, -0.3833, 0.4348, 0.459],
    },
    { ids: Int32Array.of(6, 0, 3), values: [0.4011, -1.539, -0.5896, -0.3578, 0.53, 0.1596] },
  ],
} satisfies { config: BertConfig; vocabulary: number; cases: unknown };

const TOLERANCE: Record<Precision, number> = { fp32: 1e-3, fp16: 0.02, int8: 0.1 };

/**
 * The first candidate that loads and gives the known answer. A CPU runs `precision`. A GPU would hand
 * int8 operators back to the CPU, so in its place it runs fp16, if that gives the answer too.
 */
export async function chooseRuntime(
  candidates: readonly BackendCandidate[],
  precision?: Precision,
): Promise<RuntimeChoice> {
  const dropped: RuntimeChoice['dropped'] = [];
  for (const candidate of candidates) {
    try {
      return { runtime: await tryBackend(candidate, precision), dropped };
    } catch (error) {
      dropped.push({ name: candidate.name, cause: messageOf(error).en });
    }
  }
  const causes = dropped.map(({ name, cause }) => `${name}: ${cause}`).join('; ');
  throw new UserError({
    en: `This device cannot run BERT (${causes}). The lite model still works.`,
    ja: `この端末では BERT を実行できません（${causes}）。lite モデルは使えます。`,
  });
}

export async function tryBackend(
  { load }: BackendCandidate,
  precision: Precision = 'int8',
): Promise<Runtime> {
  const backend = await load();
  const runtime = { ...backend, precision: isOnGpu(backend) ? 'fp32' : precision };
  await checkKnownAnswer(runtime);
  if (runtime.precision === precision) return runtime;
  const halved: Runtime = { ...runtime, precision: 'fp16' };
  return checkKnownAnswer(halved).then(
    () => halved,
    () => runtime,
  );
}

async function checkKnownAnswer(runtime: Runtime): Promise<void> {
  const { config, vocabulary, cases } = KNOWN_ANSWER;
  const weights = weightsInMemory(randomBertWeights(config, vocabulary));
  const encoder = await Encoder.open(runtime, { config, weights });
  try {
    for await (const [{ values }, output] of encoder.run(cases)) {
      const isClose = (value: number, at: number): boolean =>
        Math.abs(output[at] - value) <= TOLERANCE[runtime.precision];
      if (encoder.hasOverflowed || !values.every(isClose)) {
        throw new Error('It gave wrong values for a known model.');
      }
    }
  } finally {
    await encoder.release();
  }
}
