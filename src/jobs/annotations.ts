import type { Annotations } from '../review/merge.ts';
import { afterMerges } from './attributes.ts';
import type { Category, Store } from './store.ts';

export interface StoredAnnotations extends Annotations {
  /** Whether anything has suggested for the page, even if it found nothing. */
  readonly isPredicted: boolean;
}

/** All that the reviewer sees of a page, besides its text. */
export async function readAnnotations(
  store: Pick<Store, 'labels' | 'decisions' | 'shownSuggestions' | 'finished'>,
  category: Category,
  id: string,
): Promise<StoredAnnotations> {
  const [labels, decisions, suggestions, finished] = await Promise.all([
    store.labels(category.name, id),
    store.decisions(category.name, id),
    store.shownSuggestions(category.name, id),
    store.finished(category.name, id),
  ]);
  return {
    labels: afterMerges(category, labels?.spans ?? []),
    decisions,
    suggestions: afterMerges(category, suggestions ?? []),
    finished,
    isPredicted: suggestions !== undefined,
  };
}
