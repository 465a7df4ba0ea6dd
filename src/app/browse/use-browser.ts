/** Keeps the worker of the table and search in step with the database, also between visits. */
import { Dexie, type ObservabilitySet } from 'dexie';
import { useEffect, useState } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { PageSummary } from '../../jobs/store.ts';
import { changedPages } from '../../storage/changed-pages.ts';
import { BrowseClient } from '../../workers/browse/client.ts';
import { store } from '../store.ts';

/** How long the rows stay in memory after the last visit. */
const LINGER_MS = 600_000;
/** A job writes all the time, and the table follows it at this pace. */
const FOLLOW_MS = 1000;

class Browser extends BrowseClient {
  readonly category: string;
  private pages?: readonly PageSummary[];
  /** Since the worker was last told. Undefined if nothing at all was written. */
  private changed: Set<string> | 'all' | undefined = 'all';

  constructor(category: string) {
    super();
    this.category = category;
    Dexie.on('storagemutated', this.onWrite);
  }

  private readonly onWrite = (parts: ObservabilitySet): void => {
    const ids = changedPages(store.db, this.category, parts);
    this.changed = ids === 'all' ? ids : (this.changed ?? new Set());
    if (this.changed !== 'all') for (const id of ids) this.changed.add(id);
  };

  /** Tells the worker what has happened. Gives whether there are rows to read. */
  catchUp(pages: readonly PageSummary[]): Promise<boolean> {
    return this.ask(async (api) => {
      const [changed, isNewList] = [this.changed, pages !== this.pages];
      if (!changed && !isNewList) return false;
      [this.changed, this.pages] = [undefined, pages];
      if (isNewList)
        await api.list(pages.map(({ id, title, role }) => [id, title, role === 'labelled']));
      return (await api.update(this.category, changed ?? [])) || isNewList;
    });
  }

  override close(): void {
    Dexie.on.storagemutated.unsubscribe(this.onWrite);
    super.close();
  }
}

let open: Browser | undefined;
let closing: ReturnType<typeof setTimeout> | undefined;

function close(): void {
  open?.close();
  open = undefined;
}

function visit(category: string): Browser {
  clearTimeout(closing);
  if (open?.category !== category) close();
  return (open ??= new Browser(category));
}

function leave(): void {
  closing = setTimeout(close, LINGER_MS);
}

export interface Browsing {
  /** Absent until it knows the pages. */
  readonly client?: BrowseClient;
  /** Counts up whenever rows may have changed. */
  readonly changes: number;
  readonly failure?: Message;
}

export function useBrowser(category: string, pages: readonly PageSummary[]): Browsing {
  const [state, setState] = useState<Browsing & { category?: string }>({ changes: 0 });
  useEffect(() => {
    const client = visit(category);
    let isWanted = true;
    const follow = async (): Promise<void> => {
      for (let isFirst = true; isWanted; isFirst = false) {
        const isBehind = await client.catchUp(pages);
        if (isWanted && (isBehind || isFirst)) {
          setState(({ changes }) => ({ category, client, changes: changes + 1 }));
        }
        await new Promise((resume) => setTimeout(resume, FOLLOW_MS));
      }
    };
    follow().catch((error) => {
      if (!isWanted) return;
      // The next visit starts a new worker.
      close();
      setState({ category, changes: 0, failure: messageOf(error) });
    });
    return () => {
      isWanted = false;
      leave();
    };
  }, [category, pages]);
  return state.category === category ? state : { changes: 0 };
}
