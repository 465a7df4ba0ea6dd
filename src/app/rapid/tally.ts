import { spanKey } from '../../corpus/span.ts';
import type { Decision } from '../../review/decision.ts';
import type { Doubt } from '../../review/doubts.ts';
import type { Journal } from '../deciding/journal.ts';

export interface Decided {
  readonly statusOf: (doubt: Doubt) => 'accepted' | 'rejected' | undefined;
  /** The number of suggestions decided, by attribute. */
  readonly counts: ReadonlyMap<string, number>;
}

/** What the steps have decided, less what they have undone. */
export function decidedIn(journal: Journal): Decided {
  const decisions = new Map<string, Decision | undefined>();
  for (const { pageId, edit } of journal.flat()) {
    for (const { key, after } of edit) decisions.set(`${pageId} ${key}`, after);
  }
  const counts = new Map<string, number>();
  for (const made of decisions.values()) {
    if (made && !made.original) counts.set(made.attribute, (counts.get(made.attribute) ?? 0) + 1);
  }
  return {
    counts,
    statusOf(doubt) {
      const verdict = decisions.get(`${doubt.pageId} ${spanKey(doubt)}`)?.verdict;
      return verdict === 'replaced' ? 'rejected' : verdict;
    },
  };
}
