import { useEffect, useMemo, useState } from 'react';
import type { Page } from '../../corpus/page.ts';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { readAnnotations } from '../../jobs/annotations.ts';
import type { Category } from '../../jobs/store.ts';
import { openCorpus } from '../../jobs/stored-corpus.ts';
import type { Reviewed } from '../../review/edit.ts';
import { shownMarks, type Annotations } from '../../review/merge.ts';
import { afterUnsaved } from '../review/history.ts';
import { store } from '../store.ts';
import { useJournal, writtenEntries } from './journal.ts';

type Read =
  | { readonly page: Page; readonly annotations: Annotations; readonly entries: number }
  | { readonly failure: Message };

export interface PagesAtHand {
  /** Those that have been read so far. */
  readonly pageOf: (id: string) => Page | undefined;
  /** The first page's decisions and marks as they are now, once it has been read. */
  readonly reviewed?: Reviewed;
  /** Why the first page cannot be read. */
  readonly failure?: Message;
}

/** Keeps the pages of `ids` open and no others. The first is on screen, and the rest are read ahead. */
export function usePagesAtHand(category: Category, ids: readonly string[]): PagesAtHand {
  const { journal, conflicts } = useJournal();
  const shelf = useMemo(
    () => ({ category, conflicts, reading: new Map<string, Promise<Read>>() }),
    [category, conflicts],
  );
  const [held, setHeld] = useState({ shelf, reads: new Map<string, Read>() });
  const wantedKey = JSON.stringify([...new Set(ids)]);

  useEffect(() => {
    const { category, reading } = shelf;
    const wanted: string[] = JSON.parse(wantedKey);
    for (const id of reading.keys()) if (!wanted.includes(id)) reading.delete(id);
    let isCurrent = true;
    void (async () => {
      for (const id of wanted) {
        if (!reading.has(id)) reading.set(id, readPage(category, id));
        const read = await reading.get(id)!;
        if (!isCurrent) return;
        setHeld((old) => {
          if (old.shelf === shelf && old.reads.get(id) === read) return old;
          const kept = old.shelf === shelf ? [...old.reads].filter(([id]) => reading.has(id)) : [];
          return { shelf, reads: new Map(kept).set(id, read) };
        });
      }
    })();
    return () => void (isCurrent = false);
  }, [shelf, wantedKey]);

  const [pageId] = ids;
  const first = held.shelf === shelf ? held.reads.get(pageId) : undefined;
  const reviewed = useMemo(() => {
    if (!first || 'failure' in first) return undefined;
    const address = { category: category.name, pageId };
    const now = afterUnsaved(address, first.annotations, journal.slice(first.entries));
    return { decisions: now.decisions, marks: shownMarks(now) };
  }, [first, category, pageId, journal]);

  return {
    reviewed,
    failure: first && 'failure' in first ? first.failure : undefined,
    pageOf(id) {
      const read = held.reads.get(id);
      return read && 'page' in read ? read.page : undefined;
    },
  };
}

async function readPage(category: Category, id: string): Promise<Read> {
  const entries = writtenEntries();
  try {
    const [page, annotations] = await Promise.all([
      openCorpus(store, category.name).then((corpus) => corpus.page(id)),
      readAnnotations(store, category, id),
    ]);
    return { page, annotations, entries };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
