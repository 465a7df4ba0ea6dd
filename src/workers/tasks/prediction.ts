import type { Page } from '../../corpus/page.ts';
import { UserError } from '../../corpus/problem.ts';
import { tagPage } from '../../extract/tagger.ts';
import { openTagger, predictPages } from '../../jobs/predict.ts';
import { openCorpus, pageIds } from '../../jobs/stored-corpus.ts';
import type { Model } from '../../model/model-file.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import type { TaskContext } from './context.ts';

const PREDICTING = { en: 'Predicting pages', ja: 'ページを予測しています' };
/** About a screenful of the page list. */
const FIRST_TARGETS = 12;

/** Gives the number of targets, or undefined if another model became current on the way. */
export async function predictTargets(
  category: string,
  context: TaskContext,
): Promise<number | undefined> {
  const wanted = await pageIds(context.store, category, 'targets');
  return (await predictAll(category, wanted, context)) ? wanted.length : undefined;
}

/** Enough to start reviewing: the page on screen, if there is one, and the first targets. */
export async function predictFirst(
  { category, pageId }: { readonly category: string; readonly pageId?: string },
  context: TaskContext,
): Promise<void> {
  const { store } = context;
  const open = pageId !== undefined && (await store.summary(category, pageId)) ? [pageId] : [];
  const targets = (await pageIds(store, category, 'targets')).slice(0, FIRST_TARGETS);
  await predictAll(category, [...new Set([...open, ...targets])], context);
}

/**
 * Stores each page's suggestions as they come, so that a second run goes on where this stopped.
 * Gives up, with false, once nobody would see them because the model is no longer current.
 */
async function predictAll(
  category: string,
  wanted: readonly string[],
  { store, host, control }: TaskContext,
): Promise<boolean> {
  const model = await requireModel(store, category);
  const modelId = model.manifest.id;
  const predicted = new Set(await store.predictedIds(category, modelId));
  const left = wanted.filter((id) => !predicted.has(id));
  if (left.length === 0) return true;

  const corpus = await openCorpus(store, category);
  let done = wanted.length - left.length;
  const report = (): void => control.report({ stage: PREDICTING, done, total: wanted.length });
  async function* pages(): AsyncGenerator<Page> {
    report();
    for (const id of left) yield corpus.page(id);
  }
  for await (const { page, suggestions } of predictPages(model, pages(), host, control)) {
    await store.putSuggestions(category, modelId, page.id, suggestions);
    if ((await store.db.currentModels.get(category))?.modelId !== modelId) return false;
    done++;
    report();
  }
  return true;
}

/** Loading a BERT takes far longer than one page, so it stays open for as long as its worker. */
let opened: { modelId: string; tagger: Awaited<ReturnType<typeof openTagger>> } | undefined;

export async function predictPage(
  { category, pageId }: { readonly category: string; readonly pageId: string },
  { store, host, control }: TaskContext,
): Promise<void> {
  const model = await requireModel(store, category);
  const modelId = model.manifest.id;
  if (opened?.modelId !== modelId) {
    await opened?.tagger.encoder?.release();
    opened = { modelId, tagger: await openTagger(model, host, control) };
  }
  control.report({ stage: PREDICTING, done: 0, total: 0 });
  const page = await (await openCorpus(store, category)).page(pageId);
  const suggestions = await tagPage(opened.tagger, page, control.signal);
  await store.putSuggestions(category, modelId, pageId, suggestions);
}

async function requireModel(store: DatabaseStore, category: string): Promise<Model> {
  const model = await store.currentModel(category);
  if (model) return model;
  throw new UserError({
    en: `${category} has no model yet. Train one first.`,
    ja: `${category} にはまだモデルがありません。先に学習してください。`,
  });
}
