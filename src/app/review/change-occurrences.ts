import { append } from '../../corpus/lists.ts';
import type { Span } from '../../corpus/span.ts';
import { readAnnotations } from '../../jobs/annotations.ts';
import type { Reviewed } from '../../review/edit.ts';
import { shownMarks } from '../../review/merge.ts';
import { editOccurrences, type Action, type Occurrence } from '../../review/occurrences.ts';
import { store } from '../store.ts';
import { useHistory } from './history-state.ts';
import { afterUnsaved, performAll, save } from './history.ts';
import type { Review } from './use-review.ts';

/** Does an action to occurrences on any pages, as one step of undo. */
export async function changeOccurrences(
  review: Review,
  action: Action,
  occurrences: readonly Occurrence[],
  to: string,
): Promise<void> {
  const { category, schema } = review;
  const pages = new Map<string, Span[]>();
  for (const { pageId, span } of occurrences) append(pages, pageId, span);
  const read = async (pageId: string): Promise<Reviewed> => {
    if (pageId === review.pageId) return review;
    await save();
    const stored = await readAnnotations(store, schema, pageId);
    const now = afterUnsaved({ category, pageId }, stored, useHistory.getState().unsaved);
    return { decisions: now.decisions, marks: shownMarks(now) };
  };
  const steps = Array.from(pages, async ([pageId, spans]) => ({
    category,
    pageId,
    edit: editOccurrences(await read(pageId), action, spans, to),
  }));
  performAll(await Promise.all(steps));
}
