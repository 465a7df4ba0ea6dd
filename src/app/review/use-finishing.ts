import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { unreviewedAttributes } from '../../jobs/stored-corpus.ts';
import { accept } from '../../review/edit.ts';
import { nextPage } from '../learning/queue.ts';
import { useHistory } from './history-state.ts';
import { performAll, save } from './history.ts';
import { samePage, type PageAddress } from './open-page.ts';
import type { Review } from './use-review.ts';
import { goToPage } from './view.ts';

export interface Finishing {
  /** Whether the page has been marked done for every attribute on show. */
  readonly isDone: boolean;
  /** The next page is being found, so this one takes no more edits. */
  readonly isLeaving: boolean;
  /** Why the reviewer is still on a page that is done. */
  readonly note?: Message;
  /** Marks the page done, unless it is, and goes on to the next in the queue. */
  readonly finish: () => void;
  readonly reopen: () => void;
}

const NO_PAGES_LEFT = {
  en: 'No other page is waiting for review. Download the submission, or add more pages.',
  ja: '確認待ちのページはほかにありません。提出ファイルをダウンロードするか、ページを追加してください。',
};

/** The page that the queue has led to. Its first suggestion is selected, which saves a key a page. */
let ledTo: PageAddress | undefined;

export function useFinishing(review: Review): Finishing {
  const { category, pageId, schema, finished, hidden, visible, isSuggested } = review;
  const [isLeaving, setIsLeaving] = useState(false);
  const [note, setNote] = useState<Message>();
  // Suggestions that are hidden have not been seen, so their attributes stay unreviewed.
  const unreviewed = unreviewedAttributes(schema, false, finished).filter(
    (name) => !hidden.has(name),
  );
  const isDone = finished !== undefined && unreviewed.length === 0;

  const arrive = useEffectEvent(() => {
    if (ledTo && samePage(ledTo, review) && !review.range) review.step(1, 'suggestions');
    ledTo = undefined;
  });
  useEffect(() => {
    if (isSuggested) arrive();
  }, [isSuggested]);

  const goOn = async (): Promise<void> => {
    const address = location.hash;
    await save();
    const { failure, overtaken, undo } = useHistory.getState();
    if (failure || overtaken) return;
    const next = await nextPage(category, pageId);
    if (location.hash !== address || useHistory.getState().undo !== undo) return;
    if (next === undefined) return setNote(NO_PAGES_LEFT);
    ledTo = { category, pageId: next };
    goToPage(ledTo);
    // Until the address has been heard of, keys would still reach this page.
    await new Promise((resume) => addEventListener('hashchange', resume, { once: true }));
  };

  return {
    isDone,
    isLeaving,
    note: isDone ? note : undefined,

    finish() {
      if (!isDone) {
        const suggestions = visible.filter(({ status }) => status === 'suggested');
        const change = { before: finished, after: [...(finished ?? []), ...unreviewed] };
        performAll([{ category, pageId, edit: accept(review, suggestions), finished: change }]);
      }
      review.clear();
      setIsLeaving(true);
      void goOn()
        .catch((error) => setNote(messageOf(error)))
        .finally(() => setIsLeaving(false));
    },

    reopen: () => performAll([{ category, pageId, edit: [], finished: { before: finished } }]),
  };
}
