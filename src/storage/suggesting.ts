/** Who makes a category's suggestions now, where they go, and which are up to date. */
import type { Suggestion } from '../corpus/span.ts';
import { attributesFromRows, canLearnOn } from '../jobs/learning/prior.ts';
import type { Category } from '../jobs/store.ts';
import type { Model } from '../model/model-file.ts';
import { hashText } from '../model/random.ts';
import type { DatabaseStore } from './database-store.ts';
import { under } from './database.ts';
import {
  learningSettings,
  stateRows,
  summaryRows,
  type LearnerSummary,
  type QueueOrder,
} from './learning-rows.ts';
import { INFOBOX_SOURCE, learnerSource } from './shown-suggestions.ts';

export interface Suggesting {
  readonly category: Category;
  readonly model?: Model;
  /** Whether learning is switched on, and the model allows it. */
  readonly learns: boolean;
  readonly order: QueueOrder;
  /** Absent while learning is off, or has taught nothing. */
  readonly summary?: LearnerSummary;
  /** A digest of the infobox rows that suggest. */
  readonly rows: number;
  /** The `modelId` that suggestions are stored under. Absent if nothing can suggest. */
  readonly source?: string;
  /** Tells these suggestions from older ones of their source. A saved model's never age, and have none. */
  readonly stamp?: string;
}

/** A `derived` row of this kind and a stamp says that a page's suggestions have that stamp. */
const STAMPED = 'stamped:';

export async function readSuggesting(
  store: DatabaseStore,
  name: string,
): Promise<Suggesting | undefined> {
  const [category, model, { isOn, order }] = await Promise.all([
    store.category(name),
    store.currentModel(name),
    learningSettings(store.db, name),
  ]);
  if (!category) return undefined;
  const id = model?.manifest.id;
  const learns = isOn && (!model || canLearnOn(model.manifest));
  const summary = learns ? await summaryRows.get(store.db, name, id) : undefined;
  const mapped =
    learns || !model ? attributesFromRows(category, model?.manifest.attributes ?? []) : [];
  const rows = hashText(JSON.stringify(mapped.map(({ name, headers }) => [name, headers])));
  const common = { category, model, learns, order, summary, rows };
  if (!summary && mapped.length === 0) return { ...common, source: id };
  const source = learns ? learnerSource(id) : INFOBOX_SOURCE;
  return { ...common, source, stamp: `${STAMPED}${source}/${summary?.revision}/${rows}` };
}

export async function isUpToDate(
  { db }: DatabaseStore,
  { category: { name }, source = '', stamp }: Suggesting,
  id: string,
): Promise<boolean> {
  const isStamped = stamp === undefined || (await db.derived.get([name, stamp, id])) !== undefined;
  return isStamped && (await db.suggestions.get([name, source, id])) !== undefined;
}

export async function upToDateIds(
  store: DatabaseStore,
  { category: { name }, source = '', stamp }: Suggesting,
): Promise<Set<string>> {
  const suggested = new Set(await store.predictedIds(name, source));
  if (stamp === undefined) return suggested;
  const stamped = await under(store.db.derived, name, stamp).primaryKeys();
  return new Set(stamped.map((key) => key[2]).filter((id) => suggested.has(id)));
}

/**
 * Gives false, and stores nothing, if their maker has been deleted or replaced meanwhile. A saved
 * model's own suggestions are never replaced, nor are those that newer learning has made.
 */
export function storeSuggestions(
  store: DatabaseStore,
  made: Suggesting,
  id: string,
  suggestions: readonly Suggestion[],
): Promise<boolean> {
  const { db } = store;
  const category = made.category.name;
  const tables = [db.categories, db.currentModels, db.models, db.derived, db.suggestions];
  return db.transaction('rw', tables, async () => {
    const now = await readSuggesting(store, category);
    if (!now || now.model?.manifest.id !== made.model?.manifest.id) return false;
    const isOutrun = made.stamp !== undefined && made.stamp !== now.stamp;
    if (await isUpToDate(store, isOutrun ? now : made, id)) return true;
    await store.putSuggestions(category, made.source!, id, suggestions);
    if (made.stamp) await db.derived.put({ category, kind: made.stamp, id, value: true });
    return true;
  });
}

/** Drops what nothing stands behind any more: older stamps, and all that deleted models had taught. */
export async function sweepSuggestions(store: DatabaseStore, now: Suggesting): Promise<void> {
  const { db } = store;
  const { name } = now.category;
  const stamps = (from: string, to: string): Promise<number> =>
    db.derived.where(':id').between([name, from], [name, to]).delete();
  if (now.stamp) {
    const family = `${STAMPED}${now.source}/`;
    await stamps(family, now.stamp);
    await stamps(`${now.stamp}\0`, `${family}\uffff`);
  } else if (now.learns || !now.model) {
    const source = now.learns ? learnerSource(now.model?.manifest.id) : INFOBOX_SOURCE;
    await under(db.suggestions, name, source).delete();
  }
  for (const [, , id] of await under(db.derived, name, stateRows.kind).primaryKeys()) {
    if (id === '' || (await db.models.get(id))) continue;
    await under(db.suggestions, name, learnerSource(id)).delete();
    await stamps(`${STAMPED}${learnerSource(id)}/`, `${STAMPED}${learnerSource(id)}/\uffff`);
    for (const rows of [summaryRows, stateRows]) await rows.put(db, name, undefined, id);
  }
}
