import type { BertShape } from '../model/bert.ts';
import type { Depth, Method } from '../model/manifest.ts';
import type { Aim } from './calibration.ts';
import type { CrfRecipe } from './crf-learner.ts';
import type { Schedule } from './fit.ts';

/** Every choice that shapes a training run. The switches serve to measure what each part adds. */
export interface Recipe extends CrfRecipe {
  readonly method: Method['kind'];
  readonly depth: Depth;
  readonly aim: Aim;
  readonly seed: number;
  readonly context: boolean;
  readonly calibrated: boolean;
  readonly gated: boolean;
  /** Whether heads on a frozen encoder train apart from the features, as a fine-tuned one always does. */
  readonly apart?: boolean;
  /** How many of the encoder's layers are used, from the first on. Without it, all are. */
  readonly layers?: number;
  /** Without these, the size of the corpus and of the encoder decide. */
  readonly epochs?: number;
  readonly learningRate?: number;
  readonly headsRate?: number;
}

export const DEFAULT_RECIPE: Recipe = {
  method: 'crf',
  depth: 'heads',
  aim: 'micro',
  seed: 0,
  context: true,
  spelling: true,
  layout: true,
  transitions: true,
  calibrated: true,
  gated: true,
};

export const DROPOUT = 0.1;

/** Whether a model, or a blend's features, train once more after a split, on the held-out pages too. */
export function refits(recipe: Recipe, tokens: number): boolean {
  return (isCheap(recipe) || isBlended(recipe)) && tokens <= 300_000;
}

/** Whether training takes so little that siblings can be trained as well. */
export function isCheap({ method, depth }: Recipe): boolean {
  return method === 'crf' && depth === 'heads';
}

/** The layers that stay as they are, or undefined if the embeddings are trained too. */
export function frozenLayers(depth: Depth, { layers }: BertShape): number | undefined {
  if (depth === 'full') return undefined;
  return depth === 'heads' ? layers : Math.max(layers - depth, 0);
}

/** Whether the encoder and the features are trained apart. */
export function isBlended({ method, depth, apart, spelling, layout }: Recipe): boolean {
  return method === 'crf' && (apart || depth !== 'heads') && (spelling || layout);
}

/** Whether the encoder learns from chosen sentences only. See `focus.ts`. */
export function isFocused(recipe: Recipe): boolean {
  return recipe.gated && recipe.depth !== 'heads' && isBlended(recipe);
}

/** `tokens` is the size of an epoch. `config` is absent for `lite`. */
export function scheduleFor(recipe: Recipe, tokens: number, config?: BertShape): Schedule {
  const { seed } = recipe;
  if (recipe.method === 'reference') {
    const rate = recipe.learningRate ?? 1e-5;
    return {
      seed,
      epochs: recipe.epochs ?? 50,
      patience: 5,
      tokensPerPass: 512,
      passesPerStep: 1,
      encoderRate: rate,
      headsRate: recipe.headsRate ?? rate,
      warmUp: false,
    };
  }
  const tunes = config !== undefined && recipe.depth !== 'heads';
  // A narrow encoder needs more and larger steps, and the top layers alone bear larger ones.
  const narrowness = 768 / (config?.width ?? 768);
  const rate = 5e-5 * narrowness * (recipe.depth === 'full' ? 1 : 2);
  // On a few pages, quick heads learn them by heart before the features learn anything.
  const headsShare = tunes || recipe.apart || !recipe.spelling ? 1 : Math.min(tokens / 50_000, 1);
  // A small corpus needs many epochs to make enough steps, and a large one few.
  const [wanted, fewest, most] = tunes ? [500_000 * narrowness, 3, 20] : [1_000_000, 4, 12];
  // A pass of 1,024 tokens is a seventh faster than two of 512, and a longer one gains no more.
  const halfPasses = tunes ? Math.min(Math.ceil(tokens / 200_000), 4) : 1;
  return {
    seed,
    epochs: recipe.epochs ?? Math.min(Math.max(Math.round(wanted / tokens), fewest), most),
    patience: 3,
    tokensPerPass: halfPasses > 1 ? 1024 : 512,
    passesPerStep: Math.ceil(halfPasses / 2),
    encoderRate: recipe.learningRate ?? rate,
    headsRate: recipe.headsRate ?? 3e-3 * headsShare,
    warmUp: true,
  };
}
