import { spanKey } from '../corpus/span.ts';
import { afterMerges } from '../jobs/attributes.ts';
import { checkCategoryName, withoutAttribute } from '../jobs/edit-schema.ts';
import type { Category } from '../jobs/store.ts';
import { requireCategory } from '../jobs/stored-corpus.ts';
import { mergeDecisions } from '../review/merge-decisions.ts';
import type { DatabaseStore } from './database-store.ts';
import { under } from './database.ts';

export function createCategory(store: DatabaseStore, typed: string): Promise<string> {
  return store.db.transaction('rw', store.db.categories, async () => {
    const name = checkCategoryName(typed, await store.categories());
    await store.putCategory({ name, attributes: [] });
    return name;
  });
}

/** Changes the category as it is stored now, which another tab may have changed since it was shown. */
export function editCategory(
  store: DatabaseStore,
  name: string,
  edit: (category: Category, others: readonly Category[]) => Category,
): Promise<Category> {
  return store.db.transaction('rw', store.db.categories, async () => {
    const others = (await store.categories()).filter((other) => other.name !== name);
    const edited = edit(await requireCategory(store, name), others);
    await store.putCategory(edited);
    return edited;
  });
}

/** Merges an attribute into `heir`, decisions and all. With no heir it deletes them. */
export function removeAttribute(
  store: DatabaseStore,
  categoryName: string,
  name: string,
  heir?: string,
): Promise<void> {
  const { db } = store;
  return db.transaction('rw', [db.categories, db.labels, db.decisions, db.finished], async () => {
    const category = await requireCategory(store, categoryName);
    for (const [id, decisions] of await store.decisionsByPage(categoryName)) {
      if (!decisions.some(({ attribute }) => attribute === name || attribute === heir)) continue;
      const labels = afterMerges(category, (await store.labels(categoryName, id))?.spans ?? []);
      const kept =
        heir === undefined
          ? decisions.filter(({ attribute }) => attribute !== name)
          : mergeDecisions({ labels, decisions }, name, heir);
      await under(db.decisions, categoryName, id).delete();
      await db.decisions.bulkPut(
        kept.map((decision) => ({ category: categoryName, id, key: spanKey(decision), decision })),
      );
    }
    // A page is done for the heir only if it was before: nobody has seen the heir's suggestions else.
    await under(db.finished, categoryName).modify((row, current) => {
      current.value = { ...row, attributes: row.attributes.filter((known) => known !== name) };
    });
    await store.putCategory(withoutAttribute(category, name, heir));
  });
}
