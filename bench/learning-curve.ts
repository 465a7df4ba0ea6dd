/**
 * Held-out micro-F1 as a reviewer finishes one page after another, in random order and in the
 * queue's. With --from, learning starts from a model that was trained on that many pages.
 *
 *   SHINRA_DATA=… node bench/learning-curve.ts leads [--pages 40] [--seeds 3] [--orders random,queue]
 *     [--from 0] [--encoder lite] [--dev]
 */
import { parseArgs } from 'node:util';
import { scorePages, type PageResult } from '../src/extract/score.ts';
import { OnlineLearner, type KnownPage } from '../src/jobs/learning/online-learner.ts';
import { RankingRound } from '../src/jobs/learning/page-ranking.ts';
import { openStartingModel } from '../src/jobs/learning/starting-model.ts';
import { trainModel } from '../src/jobs/training/train.ts';
import { seededRandom, shuffled, type Random } from '../src/model/random.ts';
import { benchControl, benchEncoder, benchHost, foldsOf, type Fold } from './harness.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pages: { type: 'string', default: '40' },
    seeds: { type: 'string', default: '3' },
    orders: { type: 'string', default: 'random,queue' },
    from: { type: 'string', default: '0' },
    encoder: { type: 'string', default: 'lite' },
    dev: { type: 'boolean', default: false },
  },
});
const [host, control] = [benchHost(), benchControl()];
const [pages, from, seeds] = [options.pages, options.from, options.seeds].map(Number);
const STOPS = [0, 1, 2, 3, 5, 10, 20, 40, 80, 160].filter((stop) => stop < pages).concat(pages);

async function prepare({ corpus, pages: heldOut }: Fold) {
  const ids = await corpus.trainingIds();
  const request = { encoder: await benchEncoder(options.encoder, host), depth: 'heads' as const };
  const first = { ...corpus, trainingIds: async () => ids.slice(0, from) };
  const model = from > 0 ? await trainModel(first, request, host, control) : undefined;
  const start = await openStartingModel(model, host, control);
  const known = async (id: string): Promise<KnownPage> => ({
    id,
    reading: await start.read(await corpus.page(id), control.signal),
    knowledge: await corpus.knowledge(id),
  });
  const category = {
    name: corpus.category,
    attributes: corpus.attributes.map((name) => ({ name })),
  };
  const [rehearsing, waiting, scored] = [
    new OnlineLearner(start, category),
    new Map<string, KnownPage>(),
    [],
  ];
  for (const id of ids.slice(0, from))
    if (rehearsing.wantsRehearsal) rehearsing.remember(await known(id));
  for (const id of ids.slice(from)) waiting.set(id, await known(id));
  for (const { page, answers } of heldOut)
    scored.push({ reading: await start.read(page, control.signal), answers });
  return { start, category, rehearsed: [...rehearsing.rehearsedPages.values()], waiting, scored };
}

/** As in the app, the open page and the next keep their places while the others are ranked. */
function rank(
  learner: OnlineLearner,
  waiting: Map<string, KnownPage>,
  order: string[],
  ranked: string[],
  random: Random,
) {
  const round = new RankingRound(order, ranked, random);
  while (round.next !== undefined) {
    const { reading } = waiting.get(round.next)!;
    round.weigh(reading, learner.doubt(reading));
  }
  return [...new Set([...order.slice(0, 2), ...round.ranked])];
}

function review(prepared: Awaited<ReturnType<typeof prepare>>, usesQueue: boolean, seed: number) {
  const { start, category, rehearsed, waiting, scored } = prepared;
  const learner = new OnlineLearner(start, category);
  for (const page of rehearsed) learner.remember(page);
  const random = seededRandom(seed);
  let order = shuffled([...waiting.keys()], random);
  let [ranked, values, words] = [[] as string[], 0, 0];
  const stops: PageResult[][] = [];
  for (let done = 0; ; done++) {
    if (STOPS.includes(done)) {
      stops.push(
        scored.map(({ reading, answers }) => ({ answers, predicted: learner.suggest(reading) })),
      );
    }
    if (done === pages) return { stops, values, words };
    if (usesQueue && done + from > 0) ranked = rank(learner, waiting, order, ranked, random);
    order = [...new Set([...ranked, ...order])];
    const page = waiting.get(order.shift()!)!;
    learner.learn([page]);
    values += page.knowledge.spans.length;
    words += page.reading.page.words.length;
  }
}

const folds = [];
for (const fold of await foldsOf(positionals[0], options.dev)) folds.push(await prepare(fold));
const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number) / numbers.length;
for (const order of options.orders.split(',')) {
  const runs = Array.from({ length: seeds }, (_, seed) =>
    folds.map((fold) => review(fold, order === 'queue', seed)),
  );
  const [values, words] = ['values', 'words'].map((what) =>
    mean(runs.flat().map((run) => run[what])).toFixed(0),
  );
  console.log(`${order}: ${pages} pages with ${values} values in ${words} words`);
  STOPS.forEach((stop, nth) => {
    const scores = runs.map((run) => scorePages(run.flatMap(({ stops }) => stops[nth])).micro.f1);
    const [middle, low, high] = [mean(scores), Math.min(...scores), Math.max(...scores)].map((f1) =>
      f1.toFixed(3),
    );
    console.log(`  after ${stop} pages: F1 ${middle} (${low} to ${high})`);
  });
}
