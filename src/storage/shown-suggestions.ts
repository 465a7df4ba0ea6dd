import type { Suggestion } from '../corpus/span.ts';
import { under, type Database } from './database.ts';
import { learningSettings } from './learning-rows.ts';

/** Stands for a model's id among the suggestions, for those from infobox rows alone. */
export const INFOBOX_SOURCE = 'infobox';

/** The learner's suggestions are kept apart from those of the model that it started from. */
export function learnerSource(modelId = ''): string {
  return `learner:${modelId}`;
}

/**
 * Whose suggestions a page shows: those of the first of these that has any for it. A result set on
 * show stands alone. A transaction that asks needs `shownResults`, `currentModels` and `derived`.
 */
export async function shownSources(db: Database, category: string): Promise<string[]> {
  const [result, current, { isOn }] = await Promise.all([
    db.shownResults.get(category),
    db.currentModels.get(category),
    learningSettings(db, category),
  ]);
  if (result) return [result.resultId];
  if (!current) return [isOn ? learnerSource() : INFOBOX_SOURCE];
  return isOn ? [learnerSource(current.modelId), current.modelId] : [current.modelId];
}

export async function shownSuggestions(
  db: Database,
  category: string,
  id: string,
): Promise<readonly Suggestion[] | undefined> {
  return (await shownSuggestionsBetween(db, category, id, id)).get(id);
}

/** By page id, for a range of ids in the database's order, which is that of strings. */
export async function shownSuggestionsBetween(
  db: Database,
  category: string,
  firstId: string,
  lastId: string,
): Promise<Map<string, readonly Suggestion[]>> {
  const shown = new Map<string, readonly Suggestion[]>();
  for (const source of (await shownSources(db, category)).toReversed()) {
    const rows = await db.suggestions
      .where(':id')
      .between([category, source, firstId], [category, source, lastId], true, true)
      .toArray();
    for (const { id, suggestions } of rows) shown.set(id, suggestions);
  }
  return shown;
}

/** The pages for which `shownSuggestions` has an answer. It reads keys alone. */
export async function suggestedIds(db: Database, category: string): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const source of await shownSources(db, category)) {
    for (const key of await under(db.suggestions, category, source).primaryKeys()) ids.add(key[2]);
  }
  return ids;
}
