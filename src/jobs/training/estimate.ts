/** How long a training would take here, from a short trial on one random layer of the real shape. */
import type { Example } from '../../extract/examples.ts';
import { step } from '../../extract/fit.ts';
import { DEFAULT_RECIPE, isCheap, refits, scheduleFor, type Recipe } from '../../extract/recipe.ts';
import { splitPages } from '../../extract/split.ts';
import { openStudent, type Base } from '../../extract/student.ts';
import { randomLayer } from '../../model/backend-trial.ts';
import type { BertShape } from '../../model/bert.ts';
import { Encoder } from '../../model/encoder.ts';
import { randomTensor } from '../../model/random-bert.ts';
import { seededRandom } from '../../model/random.ts';
import type { Corpus } from '../corpus.ts';
import type { Host } from '../job.ts';
import { epochTokens, memoryNeeded, sampleWorkload, tunedLayers, type Workload } from './plan.ts';
import { sizeOf } from './run.ts';

/** `shape` is absent for `lite`. */
export interface Option {
  readonly shape?: BertShape;
  readonly recipe: Recipe;
}

export interface Estimate {
  /** Without the download, and with no early stop. */
  readonly trainingSeconds: number;
  readonly predictionSecondsPerPage: number;
  readonly memoryBytes: number;
  readonly fits: boolean;
}

/** Seconds for a token. */
interface Pace {
  readonly readLayer: number;
  readonly trainLayer: number;
  readonly trainHeads: number;
}

const TRIAL_TOKENS = 512;
/** The first runs of a graph or a loop pay for compiling it, so a trial lasts at least this long. */
const TRIAL_RUNS = 3;
const TRIAL_MILLISECONDS = 300;
/** The forward pass's share of a training step. */
const FORWARD_SHARE = 1 / 3;

/** Options with one encoder share one trial. It needs no download. */
export async function estimateTraining(
  corpus: Corpus,
  options: readonly Option[],
  host: Host,
): Promise<Estimate[]> {
  const articles = await sampleWorkload(corpus);
  const attributes = corpus.attributes.length;
  const paces = new Map<number | undefined, Pace>();
  const estimates: Estimate[] = [];
  for (const { shape, recipe } of options) {
    const workload =
      recipe.method === 'crf' ? articles : await sampleWorkload(corpus, recipe.method);
    const pace = paces.get(shape?.width) ?? (await measurePace(articles, attributes, shape, host));
    paces.set(shape?.width, pace);
    const memoryBytes = memoryNeeded(recipe, attributes, workload.tokens, shape);
    const perToken = (shape?.layers ?? 0) * pace.readLayer + FORWARD_SHARE * pace.trainHeads;
    estimates.push({
      trainingSeconds: trainingSeconds(workload, recipe, shape, pace),
      predictionSecondsPerPage: workload.readingSecondsPerPage + workload.tokensPerPage * perToken,
      memoryBytes,
      fits: memoryBytes <= host.memoryBytes,
    });
  }
  return estimates;
}

function trainingSeconds(
  workload: Workload,
  recipe: Recipe,
  shape: BertShape | undefined,
  pace: Pace,
): number {
  const { pages, completeIds, tokensPerPage } = workload;
  const tokens = epochTokens(workload, recipe);
  const tuned = shape ? tunedLayers(recipe, shape) : 0;
  const { folds, validation, test } = splitPages(completeIds, isCheap(recipe));
  const share = ({ length }: readonly string[]): number => length / Math.max(pages, 1);
  const trained = 1 - share(validation) - share(test);
  const siblings = folds.reduce((sum, fold) => sum + 1 - share(fold), 0);
  const again = validation.length > 0 && isCheap(recipe) && refits(recipe, tokens) ? 1 : 0;
  const perEpoch =
    tokens * (trained + siblings + again) + FORWARD_SHARE * validation.length * tokensPerPage;
  const { epochs } = scheduleFor(recipe, tokens * trained, shape);
  return (
    pages * workload.readingSecondsPerPage +
    tokens * ((shape?.layers ?? 0) - tuned) * pace.readLayer +
    perEpoch * epochs * (pace.trainHeads + tuned * pace.trainLayer)
  );
}

async function measurePace(
  { sample }: Workload,
  attributes: number,
  shape: BertShape | undefined,
  host: Host,
): Promise<Pace> {
  const examples: Example[] = [];
  for (const example of sample) {
    if (sizeOf(examples) >= TRIAL_TOKENS) break;
    const firstSubwords = Int32Array.from(example.gaps.keys());
    examples.push({ ...example, firstSubwords, ids: new Int32Array(example.gaps.length) });
  }
  if (examples.length === 0) return { readLayer: 0, trainLayer: 0, trainHeads: 0 };
  const perToken = async (work: () => Promise<unknown>): Promise<number> => {
    let best = Infinity;
    const until = performance.now() + TRIAL_MILLISECONDS;
    for (let run = 0; run < TRIAL_RUNS || performance.now() < until; run++) {
      const startedAt = performance.now();
      await work();
      best = Math.min(best, performance.now() - startedAt);
    }
    return best / 1000 / sizeOf(examples);
  };
  const training = async (base?: Base): Promise<number> => {
    const student = await openStudent(examples, attributes, DEFAULT_RECIPE, base);
    const schedule = scheduleFor(DEFAULT_RECIPE, TRIAL_TOKENS, shape);
    const seconds = await perToken(() => step(student, [examples], schedule, 1, 0));
    await student.trunk?.release();
    return seconds;
  };
  if (!shape) return { readLayer: 0, trainLayer: 0, trainHeads: await training() };

  const backend = await host.runtime();
  const bert = randomLayer(shape, TRIAL_TOKENS);
  const encoder = await Encoder.open(backend, bert);
  const readLayer = await perToken(async () => {
    for await (const output of encoder.run(examples)) void output;
  });
  await encoder.release();
  const noise = randomTensor([TRIAL_TOKENS, shape.width], 1, seededRandom()).data;
  const states = {
    write: async (_: unknown, into: Float32Array) => into.set(noise.subarray(0, into.length)),
  };
  const trainHeads = await training({ backend, bert, frozen: { states, layers: 1 } });
  const withLayer = await training({ backend, bert, frozen: { states, layers: 0 } });
  return { readLayer, trainHeads, trainLayer: Math.max(withLayer - trainHeads, readLayer) };
}
