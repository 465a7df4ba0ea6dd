import type { Bert } from '../model/encoder.ts';
import { HEADS_HIDDEN, HEADS_OUTPUT, headsOf, onDiagonal } from '../model/heads.ts';
import { randomTensor } from '../model/random-bert.ts';
import { seededRandom } from '../model/random.ts';
import { overlay, weightsInMemory } from '../model/weight-views.ts';
import type { Tensor } from '../model/weights.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { CrfLearner } from './crf-learner.ts';
import type { Example } from './examples.ts';
import type { Student } from './fit.ts';
import { DROPOUT, isBlended, type Recipe } from './recipe.ts';
import { ReferenceDecoder } from './reference.ts';
import { TAGS } from './tags.ts';
import { Trunk, type TrunkPlan } from './trunk.ts';

/** A pretrained encoder, ready to be trained on. */
export interface Base extends Pick<TrunkPlan, 'frozen'> {
  readonly backend: Runtime;
  readonly bert: Bert;
  /** Runs the frozen layers over passages that they have not yet seen. */
  freeze?(passages: readonly Pick<Example, 'ids'>[]): Promise<void>;
}

/** In a narrower encoder, rounding the values costs about what its products save. */
const LEAST_WIDTH_FOR_INT8 = 768;

/** A model before its first step. `base` is absent for `lite`. */
export async function openStudent(
  examples: readonly Example[],
  attributes: number,
  recipe: Recipe,
  base?: Base,
): Promise<Student> {
  const isReference = recipe.method === 'reference';
  const learner = isReference
    ? new ReferenceDecoder(attributes)
    : new CrfLearner(
        isBlended(recipe) ? examples.map(withoutFeatures) : examples,
        attributes,
        recipe,
      );
  if (!base) return { learner };
  const { config, weights } = base.bert;
  const first = isReference
    ? firstTwoLayerHeads(attributes, config.width, recipe.seed)
    : firstLinearHeads(learner.columns, config.width);
  const plan = {
    bert: { config, weights: overlay(weights, weightsInMemory(first)) },
    heads: headsOf(weightsInMemory(first)),
    frozen: base.frozen,
    dropout: DROPOUT,
  };
  const isExact = isReference || config.width < LEAST_WIDTH_FOR_INT8;
  const runtime: Runtime = isExact ? { ...base.backend, precision: 'fp32' } : base.backend;
  return { learner, trunk: await Trunk.open(runtime, plan, examples) };
}

function withoutFeatures(example: Example): Example {
  return { ...example, features: new Int32Array() };
}

/** Zeros, so that the first steps do not shake the encoder with the gradients of random heads. */
export function firstLinearHeads(columns: number, width: number): Map<string, Tensor> {
  return new Map([
    [
      `${HEADS_OUTPUT}.weight`,
      { shape: [columns, width], data: new Float32Array(columns * width) },
    ],
    [`${HEADS_OUTPUT}.bias`, { shape: [columns], data: new Float32Array(columns) }],
  ]);
}

/** As PyTorch starts a linear layer. */
export function firstTwoLayerHeads(
  attributes: number,
  width: number,
  seed: number,
): Map<string, Tensor> {
  const random = seededRandom(seed);
  const draw = (...shape: number[]): Tensor => randomTensor(shape, width ** -0.5, random);
  const data = onDiagonal(Array.from({ length: attributes }, () => draw(TAGS, width).data));
  return new Map([
    [`${HEADS_HIDDEN}.weight`, draw(attributes * width, width)],
    [`${HEADS_HIDDEN}.bias`, draw(attributes * width)],
    [`${HEADS_OUTPUT}.weight`, { shape: [attributes * TAGS, attributes * width], data }],
    [`${HEADS_OUTPUT}.bias`, draw(attributes * TAGS)],
  ]);
}
