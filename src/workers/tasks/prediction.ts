import type { Page } from '../../corpus/page.ts';
import { UserError } from '../../corpus/problem.ts';
import { predictPages } from '../../jobs/predict.ts';
import { openCorpus, pageIds } from '../../jobs/stored-corpus.ts';
import { pause } from '../../runtime/pause.ts';
import { readSuggesting, upToDateIds } from '../../storage/suggesting.ts';
import { Suggester } from '../learning/suggester.ts';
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

/** Predicts with any saved model, current or not. Each page is stored as it comes. */
export async function predictWithModel(
  {
    category,
    modelId,
    ids,
  }: Readonly<{ category: string; modelId: string; ids: readonly string[] }>,
  { store, host, control }: TaskContext,
): Promise<void> {
  const model = await store.db.models.get(modelId);
  if (!model) {
    throw new UserError({
      en: 'That model has been deleted.',
      ja: 'そのモデルは削除されています。',
    });
  }
  const corpus = await openCorpus(store, category);
  async function* pages(): AsyncGenerator<Page> {
    for (const [done, id] of ids.entries()) {
      control.report({ stage: PREDICTING, done, total: ids.length });
      yield corpus.page(id);
    }
  }
  for await (const { page, suggestions } of predictPages(model, pages(), host, control)) {
    await store.putSuggestions(category, modelId, page.id, suggestions);
  }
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
  const now = await readSuggesting(store, category);
  if (!now?.source) throw nothingToPredictWith(category);
  const upToDate = await upToDateIds(store, now);
  const left = wanted.filter((id) => !upToDate.has(id));
  if (left.length === 0) return true;

  let done = wanted.length - left.length;
  const report = (): void => control.report({ stage: PREDICTING, done, total: wanted.length });
  const suggester = new Suggester(store, host, control);
  await suggester.adopt(now);
  report();
  for (const [nth, id] of left.entries()) {
    await pause(control.signal);
    if (!(await suggester.predict(id, control.signal, left[nth + 1]))) return false;
    done++;
    report();
  }
  return true;
}

function nothingToPredictWith(category: string): UserError {
  return new UserError({
    en: `${category} has no model yet. Train one, or label a page and mark it done.`,
    ja: `${category} にはまだモデルがありません。学習するか、ページにラベルを付けて完了にしてください。`,
  });
}
