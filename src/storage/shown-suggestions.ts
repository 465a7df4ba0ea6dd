import type { Suggestion } from '../corpus/span.ts';
import type { Database } from './database.ts';

/** A page's suggestions from the result set on show, or else from the current model. */
export async function shownSuggestions(
  db: Database,
  category: string,
  id: string,
): Promise<readonly Suggestion[] | undefined> {
  const source =
    (await db.shownResults.get(category))?.resultId ??
    (await db.currentModels.get(category))?.modelId;
  if (source === undefined) return undefined;
  return (await db.suggestions.get([category, source, id]))?.suggestions;
}
