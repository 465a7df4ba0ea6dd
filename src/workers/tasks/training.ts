import type { JobControl } from '../../jobs/job.ts';
import { knowledgeDigest } from '../../jobs/learning/knowledge-digest.ts';
import { openCorpus, reviewedIds } from '../../jobs/stored-corpus.ts';
import type { Store } from '../../jobs/store.ts';
import { planRecipe } from '../../jobs/training/plan.ts';
import { trainModel, type TrainRequest } from '../../jobs/training/train.ts';
import { encoderFromFolder } from '../../model/encoder-files.ts';
import type { Manifest } from '../../model/manifest.ts';
import { under, type TrainingRow } from '../../storage/database.ts';
import { stateRows } from '../../storage/learning-rows.ts';
import {
  describeEncoder,
  measureRoom,
  settleRecipe,
  type TrainingOrder,
} from '../training-order.ts';
import type { TaskContext } from './context.ts';

/** Refuses what cannot be trained here, before any download. Keeps the rest for `train`. */
export async function beginTraining(
  { category, order }: { readonly category: string; readonly order: TrainingOrder },
  { store, host, hub }: TaskContext,
): Promise<void> {
  const { encoder: given, ...asked } = order;
  const encoder =
    typeof given === 'string' ? given : await encoderFromFolder(given.name, given.files);
  const { shape } = await describeEncoder({ ...asked, encoder }, hub);
  const corpus = await openCorpus(store, category);
  const depth =
    asked.depth === 'deepest'
      ? settleRecipe(order, shape, await measureRoom(corpus, host)).depth
      : asked.depth;
  const choices = { ...asked, depth };
  await planRecipe(corpus, choices, shape, host);
  const decisions = await store.decisionsByPage(category);
  const rows = await under(store.db.finished, category).toArray();
  const finished = new Map(rows.map(({ id, attributes }) => [id, attributes]));
  const training = { category, request: { ...choices, encoder }, decisions, finished };
  await store.db.trainings.put(training);
}

/** Runs the training that was begun, from its checkpoint if it has one. */
export async function train(category: string, context: TaskContext): Promise<Manifest> {
  const { store } = context;
  const training = (await store.db.trainings.get(category))!;
  return trainCurrent(asBegun(store, training), category, training.request, context);
}

/** Trains a model that stands in until the one that was asked for is ready. */
export function trainStandIn(
  { category, request }: { readonly category: string; readonly request: TrainRequest },
  context: TaskContext,
): Promise<Manifest> {
  const { signal, report } = context.control;
  const control: JobControl = {
    signal,
    report({ stage: { en, ja }, ...progress }) {
      report({
        ...progress,
        stage: { en: `Quick model first: ${en}`, ja: `まず簡易モデル: ${ja}` },
      });
    },
  };
  return trainCurrent(context.store, category, request, { ...context, control });
}

async function trainCurrent(
  source: Store,
  category: string,
  request: TrainRequest,
  { store, host, control }: TaskContext,
): Promise<Manifest> {
  const corpus = await openCorpus(source, category);
  // The learner goes on from this model, and must know which pages it has been taught.
  const seen = new Map<string, number>();
  for (const id of await reviewedIds(source, category)) {
    seen.set(id, knowledgeDigest(await corpus.knowledge(id), corpus));
  }
  const { manifest } = await trainModel(corpus, request, host, control, async (model) => {
    control.signal.throwIfAborted();
    await store.db.transaction('rw', store.db.tables, async () => {
      await store.putCurrentModel(category, model);
      await stateRows.put(store.db, category, { seen }, model.manifest.id);
    });
  });
  return manifest;
}

/** People review while a model trains, and a checkpoint serves only the labels that it began with. */
function asBegun(store: Store, { decisions, finished }: TrainingRow): Store {
  const frozen: Partial<Store> = {
    decisions: async (_, id) => decisions.get(id) ?? [],
    decidedIds: async () => [...decisions.keys()],
    finished: async (_, id) => finished?.get(id),
    finishedIds: async () => [...(finished?.keys() ?? [])],
  };
  return Object.assign(Object.create(store), frozen);
}
