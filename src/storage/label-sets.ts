/** The sets of labels that can be compared. A model's or a result set's id names its own. */
import { afterMerges } from '../jobs/attributes.ts';
import type { Category } from '../jobs/store.ts';
import { unreviewedAttributes } from '../jobs/stored-corpus.ts';
import type { PageSpans } from '../review/agreement.ts';
import { trainingSpans } from '../review/merge.ts';
import { DatabaseShelf } from './database-shelf.ts';
import type { DatabaseStore } from './database-store.ts';
import { under, type Database } from './database.ts';
import { rowsOfRun, type Run } from './page-runs.ts';

/** The labels as they were imported. */
export const GOLD = 'gold';
/** People's spans, where they are the whole answer: on labelled pages and those marked done. */
export const REVIEW = 'review';

export async function coveredIds(
  store: DatabaseStore,
  category: string,
  set: string,
): Promise<Set<string>> {
  if (set !== GOLD && set !== REVIEW) return new Set(await store.predictedIds(category, set));
  const ids = await store.labelledIds(category);
  // Labels can come before their page, or before the source that their offsets point into.
  const summaries = await store.db.pages.bulkGet(ids.map((id) => [category, id]));
  const labelled = summaries.flatMap((page) => (page && page.labels > 0 ? page.id : []));
  return new Set([...labelled, ...(set === REVIEW ? await store.finishedIds(category) : [])]);
}

/** What the set says of each page of the run. Undefined for a page that it does not cover. */
export async function readLabelSet(
  db: Database,
  category: Category,
  set: string,
  run: Run,
): Promise<(PageSpans | undefined)[]> {
  const { name } = category;
  if (set !== GOLD && set !== REVIEW) {
    const rows = await rowsOfRun(db.suggestions, [name, set], run);
    return run.map((id) => {
      const row = rows.get(id)?.[0];
      return row && { spans: afterMerges(category, row.suggestions) };
    });
  }
  const [labelRows, decisionRows, finishedRows] = await Promise.all([
    rowsOfRun(db.labels, [name], run),
    set === REVIEW ? rowsOfRun(db.decisions, [name], run) : undefined,
    set === REVIEW ? rowsOfRun(db.finished, [name], run) : undefined,
  ]);
  return run.map((id) => {
    const labels = afterMerges(category, labelRows.get(id)?.[0].spans ?? []);
    const finished = finishedRows?.get(id)?.[0].attributes;
    if (labels.length === 0 && !finished) return undefined;
    const decisions = decisionRows?.get(id)?.map(({ decision }) => decision) ?? [];
    return {
      spans: trainingSpans({ labels, decisions }).spans,
      silentOn: unreviewedAttributes(category, labels.length > 0, finished),
    };
  });
}

/** Makes a result set the suggestions. With none, the model suggests again. */
export async function showResultSet(
  db: Database,
  category: string,
  resultId: string | undefined,
): Promise<void> {
  if (resultId === undefined) await db.shownResults.delete(category);
  else await db.shownResults.put({ category, resultId });
}

/** The decisions that people made about its spans stay. */
export function deleteResultSet(db: Database, category: string, resultId: string): Promise<void> {
  return db.transaction('rw', db.results, db.shownResults, db.suggestions, db.shelf, async () => {
    await db.results.delete([category, resultId]);
    await under(db.suggestions, category, resultId).delete();
    const shown = await db.shownResults.get(category);
    if (shown?.resultId === resultId) await db.shownResults.delete(category);
    // Otherwise the set would come back with the next of its pages.
    const shelf = new DatabaseShelf(db);
    const ids = await shelf.awaitedIds();
    const others = (await shelf.waitingResults(ids)).map((waiting) =>
      waiting.filter((set) => set.id !== resultId || (set.category ?? category) !== category),
    );
    await shelf.putWaitingResults(new Map(ids.map((id, nth) => [id, others[nth]])));
  });
}
