/** Completes a request's recipe, and refuses one that cannot run here. */
import { UserError } from '../../corpus/problem.ts';
import type { Example } from '../../extract/examples.ts';
import { FEATURES } from '../../extract/features.ts';
import { wordsInFocus } from '../../extract/focus.ts';
import { preparePage } from '../../extract/prepare.ts';
import {
  DEFAULT_RECIPE,
  frozenLayers,
  isFocused,
  scheduleFor,
  type Recipe,
} from '../../extract/recipe.ts';
import { LEAST_PAGES_TO_SPARE } from '../../extract/split.ts';
import type { BertShape } from '../../model/bert.ts';
import type { Depth } from '../../model/manifest.ts';
import { seededRandom, shuffled } from '../../model/random.ts';
import type { BackendName } from '../../runtime/runtime.ts';
import { liteTokenizer } from '../../tokenize/lite.ts';
import type { Corpus } from '../corpus.ts';
import type { Host } from '../job.ts';
import { sizeOf } from './run.ts';
import { pageExamples } from './set.ts';

/** A corpus's size, judged from the words of a few pages, with no encoder at hand. */
export interface Workload {
  readonly pages: number;
  readonly completeIds: readonly string[];
  readonly tokensPerPage: number;
  /** In one epoch. */
  readonly tokens: number;
  /** The same, for an encoder that learns from chosen sentences. */
  readonly tokensInFocus: number;
  readonly sample: readonly Example[];
  readonly readingSecondsPerPage: number;
}

const SAMPLE_PAGES = 16;
/** Multilingual BERT gives about 1 on prose, and 1.45 on whole Airport pages with their titles. */
const SUBWORDS_PER_WORD = 1.3;
/** Deepest first. */
const DEPTHS: readonly Depth[] = ['full', 6, 4, 2];
const AFFORDABLE_SECONDS = 30 * 60;
/** Typical speeds rather than measured ones, so that the same command always trains the same model. */
const OPERATIONS_PER_THREAD: Record<BackendName, number> = {
  native: 45e9,
  wasm: 15e9,
  webgpu: 100e9,
};

export async function sampleWorkload(
  corpus: Corpus,
  method: Recipe['method'] = 'crf',
): Promise<Workload> {
  const ids = await corpus.trainingIds();
  const known = await Promise.all(ids.map((id) => corpus.knowledge(id)));
  const some = shuffled([...ids.entries()], seededRandom()).slice(0, SAMPLE_PAGES);
  const reader = { tokenizer: liteTokenizer, method: { kind: method, context: true } };
  const sample: Example[] = [];
  let [words, inFocus] = [0, 0];
  const startedAt = performance.now();
  for (const [index, id] of some) {
    const page = preparePage(await corpus.page(id), reader);
    words += page.words.length;
    const unranked = new Float32Array(page.words.length);
    for (const kept of wordsInFocus(page, known[index], unranked, seededRandom())) inFocus += kept;
    sample.push(...pageExamples(id, page, known[index], corpus, method, ids.length));
  }
  const pages = Math.max(some.length, 1);
  return {
    pages: ids.length,
    completeIds: ids.filter((_, index) => known[index].complete),
    tokensPerPage: (SUBWORDS_PER_WORD * words) / pages,
    tokens: (SUBWORDS_PER_WORD * sizeOf(sample) * ids.length) / pages,
    tokensInFocus: (SUBWORDS_PER_WORD * inFocus * ids.length) / pages,
    sample,
    readingSecondsPerPage: (performance.now() - startedAt) / 1000 / pages,
  };
}

/** Without a depth, this takes the deepest that the corpus can feed and the machine can afford. */
export async function planRecipe(
  corpus: Corpus,
  choices: Partial<Recipe>,
  shape: BertShape | undefined,
  host: Host,
): Promise<Recipe> {
  const given = Object.entries(choices).filter(([, choice]) => choice !== undefined);
  const depth = choices.method === 'reference' ? 'full' : 'heads';
  let recipe: Recipe = { ...DEFAULT_RECIPE, depth, ...Object.fromEntries(given) };
  if (!shape) {
    if (recipe.depth === 'heads' && recipe.method === 'crf') return recipe;
    throw new UserError({
      en: 'lite has no layers to fine-tune. Choose a BERT encoder.',
      ja: 'lite にはファインチューニングできる層がありません。BERT エンコーダーを選んでください。',
    });
  }
  const workload = await sampleWorkload(corpus, recipe.method);
  const { completeIds } = workload;
  const needs = (candidate: Recipe): number =>
    memoryNeeded(candidate, corpus.attributes.length, workload.tokens, shape);
  if (
    choices.depth === undefined &&
    recipe.method === 'crf' &&
    completeIds.length >= LEAST_PAGES_TO_SPARE
  ) {
    const { name, threads } = await host.runtime();
    const budget = AFFORDABLE_SECONDS * threads * OPERATIONS_PER_THREAD[name];
    const isAffordable = (candidate: Recipe): boolean => {
      const tokens = epochTokens(workload, candidate);
      const { epochs } = scheduleFor(candidate, tokens, shape);
      const operations = 6 * layerWeights(shape) * tunedLayers(candidate, shape) * tokens * epochs;
      return operations <= budget && needs(candidate) <= host.memoryBytes / 2;
    };
    recipe = DEPTHS.map((depth) => ({ ...recipe, depth })).find(isAffordable) ?? recipe;
  }
  if (needs(recipe) > host.memoryBytes) throw tooLarge(needs(recipe), host.memoryBytes);
  return recipe;
}

export function epochTokens({ tokens, tokensInFocus }: Workload, recipe: Recipe): number {
  return isFocused(recipe) ? tokensInFocus : tokens;
}

export function tunedLayers({ depth }: Recipe, shape: BertShape): number {
  return shape.layers - (frozenLayers(depth, shape) ?? 0);
}

function layerWeights({ width }: BertShape): number {
  return 12 * width ** 2;
}

/** The program, the features' table and its optimiser, and the vectors that are held. */
const FIXED_BYTES = 600e6;
/** A trained weight is held as itself, its gradient, two averages and its best value, four of them again in a checkpoint. */
const COPIES_OF_A_TRAINED_WEIGHT = 9;
/** Kept for the backward pass, in widths, for each token and layer. */
const KEPT_WIDTHS = 16;
const TYPICAL_EMBEDDING_ROWS = 8000;

/** The peak, roughly. `shape` is absent for `lite`. */
export function memoryNeeded(
  recipe: Recipe,
  attributes: number,
  tokens: number,
  shape?: BertShape,
): number {
  const examples = 4 * FEATURES * tokens;
  if (!shape) return FIXED_BYTES + examples;
  const { width, layers } = shape;
  const tuned = tunedLayers(recipe, shape);
  const trained =
    tuned * layerWeights(shape) +
    (recipe.depth === 'full' ? TYPICAL_EMBEDDING_ROWS * width : 0) +
    (recipe.method === 'reference' ? attributes * width ** 2 : 0);
  const kept = tuned * KEPT_WIDTHS * width * scheduleFor(recipe, tokens, shape).tokensPerPass;
  const frozen = (layers - tuned) * layerWeights(shape);
  return FIXED_BYTES + examples + 4 * (COPIES_OF_A_TRAINED_WEIGHT * trained + kept) + 6 * frozen;
}

function tooLarge(needed: number, available: number): UserError {
  const [need, have] = [needed, available].map((bytes) => (bytes / 1e9).toFixed(1));
  return new UserError({
    en: `This training needs about ${need} GB of memory, and ${have} GB can be used here. Train fewer layers, or choose a smaller encoder.`,
    ja: `この学習には約 ${need} GB のメモリが必要ですが、使えるのは ${have} GB です。学習する層を減らすか、小さいエンコーダーを選んでください。`,
  });
}
