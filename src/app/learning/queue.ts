import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useMemo } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import { choosePages, unreviewedAttributes } from '../../jobs/stored-corpus.ts';
import { inQueueOrder, pagesAfter, type Queue } from '../../review/queue.ts';
import { under } from '../../storage/database.ts';
import { learningSettings, rankedRow } from '../../storage/learning-rows.ts';
import { store } from '../store.ts';

/** The page list's own pages, since reading 50,000 again would hold up every "done". */
let listed: { category: string; pages: readonly PageSummary[] } | undefined;

/** The next page that is not done, in the order that the user has chosen. */
export async function nextPage(category: string, afterId: string): Promise<string | undefined> {
  return (await nextPages(category, afterId, 1)).at(0);
}

export async function nextPages(
  category: string,
  afterId: string,
  count: number,
): Promise<string[]> {
  const pages =
    listed?.category === category ? listed.pages : await choosePages(store, category, 'all');
  const queue = { pages, ...(await readProgress(category)) };
  const next = pagesAfter(queue, afterId, count);
  if (next.length > 0) return next;
  // Last come the pages that were done before an attribute was added.
  return pagesAfter({ pages, finished: await finishedForAll(category) }, afterId, count);
}

/** `pages`, given in the order of their ids, in the order that the user has chosen. */
export function useQueue(category: string, pages: readonly PageSummary[]): readonly PageSummary[] {
  useEffect(() => {
    listed = { category, pages };
    return () => (listed = undefined);
  }, [category, pages]);
  const progress = useLiveQuery(async () => readProgress(category), [category]);
  return useMemo(
    () => (progress ? inQueueOrder({ pages, ...progress }) : pages),
    [pages, progress],
  );
}

async function readProgress(category: string): Promise<Omit<Queue, 'pages'>> {
  const { order } = await learningSettings(store.db, category);
  return {
    ranked: order === 'id' ? undefined : ((await rankedRow.get(store.db, category)) ?? []),
    finished: new Set(await store.finishedIds(category)),
  };
}

/** The pages that are done for every attribute that the category has now. */
export async function finishedForAll(name: string): Promise<Set<string>> {
  const category = await store.category(name);
  const rows = await under(store.db.finished, name).toArray();
  const isWhole = (attributes: readonly string[]): boolean =>
    !category || unreviewedAttributes(category, false, attributes).length === 0;
  return new Set(rows.filter(({ attributes }) => isWhole(attributes)).map(({ id }) => id));
}
