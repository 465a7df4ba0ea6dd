import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import { lookAt, lookAway, useLearner } from './learner.ts';
import { nextPages } from './queue.ts';

const PAGES_AHEAD = 3;

/** Has the learner prepare the pages after the open one, and brings it back from another tab. */
export function useLookingAhead(
  category: string,
  pageId: string | undefined,
  pages: readonly PageSummary[],
): void {
  const ahead = useLiveQuery(
    async () =>
      JSON.stringify(pageId === undefined ? [] : await nextPages(category, pageId, PAGES_AHEAD)),
    [category, pageId, pages],
  );
  useEffect(() => {
    if (ahead === undefined) return;
    // A tab in the background sees the queue change too, and must not take the learner for that.
    if (useLearner.getState().category === category)
      lookAt(category, { upcoming: JSON.parse(ahead) });
  }, [category, ahead]);
  useEffect(() => {
    // A learner that comes back from another tab does not know which page is open here.
    const look = (): void =>
      void lookAt(category, { open: pageId, upcoming: JSON.parse(ahead ?? '[]') });
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, [category, pageId, ahead]);
  useEffect(() => lookAway, []);
}
