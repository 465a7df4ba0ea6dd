import type { Table } from 'dexie';
import { inChunks } from '../corpus/lists.ts';
import { UserError } from '../corpus/problem.ts';
import type { JobControl } from '../jobs/job.ts';
import type { Category } from '../jobs/store.ts';
import { requireCategory } from '../jobs/stored-corpus.ts';
import { replaceArticles } from './articles.ts';
import { findConflict } from './category-conflicts.ts';
import type { DatabaseStore } from './database-store.ts';
import { under } from './database.ts';

/** Rows a transaction, so that a large category is never held in memory. */
const CHUNK = 200;
const MOVING = { en: 'Moving pages', ja: 'ページを移動しています' };

/**
 * Moves a category's pages, labels, decisions and models into another. Nothing is deleted until all
 * has been copied, so a merge that was cut short loses nothing and can be asked for again.
 */
export async function mergeCategories(
  store: DatabaseStore,
  fromName: string,
  intoName: string,
  control: JobControl,
): Promise<void> {
  const { db } = store;
  const [from, into] = [
    await requireCategory(store, fromName),
    await requireCategory(store, intoName),
  ];
  const conflict = await findConflict(store, from, into);
  if (conflict) {
    throw new UserError({
      en: `${conflict.en} Nothing was changed.`,
      ja: `${conflict.ja}何も変更していません。`,
    });
  }
  const words = await store.vocabulary(fromName);
  if (words) await store.putVocabulary(intoName, words);
  await store.putCategory(withSchemaOf(into, from));

  // A page is listed only once its text and labels are there.
  const tables: Table[] = [db.sources, db.labels, db.decisions, db.finished, db.pages];
  tables.push(db.suggestions, db.results);
  for (const [done, table] of tables.entries()) {
    control.report({ stage: MOVING, done, total: tables.length });
    const keys = await under(table, fromName).primaryKeys();
    for (const some of inChunks(keys, CHUNK)) {
      control.signal.throwIfAborted();
      await copyRows(store, table, some, intoName);
    }
  }
  await db.transaction('rw', db.tables, async () => {
    for (const model of await store.models(fromName)) {
      await db.models.update(model.manifest.id, { 'manifest.category': intoName });
    }
    // What suggested for the pages goes on doing so, unless the heir has its own.
    if (!(await db.currentModels.get(intoName))) {
      for (const table of [db.currentModels, db.shownResults] as Table[]) {
        const [moved, own] = await table.bulkGet([fromName, intoName]);
        if (moved && !own) await table.put({ ...moved, category: intoName });
      }
    }
    await store.deleteCategory(fromName);
  });
}

/** Where both have a row, the heir's stays, but a page that either has labels for is labelled. */
function copyRows(
  { db }: DatabaseStore,
  table: Table,
  keys: readonly string[][],
  category: string,
): Promise<void> {
  return db.transaction('rw', table, db.derived, async () => {
    const rows = await table.bulkGet([...keys]);
    const present = await table.bulkGet(keys.map(([, ...rest]) => [category, ...rest]));
    const isNeeded = (row: { role?: string }, nth: number): boolean =>
      !present[nth] || row.role === 'labelled';
    await table.bulkPut(rows.filter(isNeeded).map((row) => ({ ...row, category })));
    if (table.name !== db.sources.name) return;
    await replaceArticles(
      db,
      keys.map(([, , id]) => ({ category, id })),
    );
  });
}

function withSchemaOf(into: Category, from: Category): Category {
  const theirs = new Map(from.attributes.map((attribute) => [attribute.name, attribute]));
  const shared = into.attributes.map((own) => {
    const other = theirs.get(own.name);
    theirs.delete(own.name);
    return other ? { ...other, ...own, added: own.added && other.added } : own;
  });
  return { ...into, ene: into.ene ?? from.ene, attributes: [...shared, ...theirs.values()] };
}
