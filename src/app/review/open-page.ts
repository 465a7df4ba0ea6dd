import { liveQuery } from 'dexie';
import { create } from 'zustand';
import type { Page } from '../../corpus/page.ts';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { openCorpus } from '../../jobs/stored-corpus.ts';
import type { Annotations } from '../../review/merge.ts';
import { store } from '../store.ts';

export interface PageAddress {
  readonly category: string;
  readonly pageId: string;
}

/** What people have said of a page. */
export type Decided = Pick<Annotations, 'decisions' | 'finished'>;

/** What is stored of the page on screen. */
export interface OpenPage extends PageAddress, Annotations {
  readonly page: Page;
  readonly attributes: readonly string[];
}

export const useOpenPage = create<{ open?: OpenPage; failure?: Message }>(() => ({}));

export function samePage(a: PageAddress, b: PageAddress): boolean {
  return a.category === b.category && a.pageId === b.pageId;
}

/**
 * Follows a page in the database, whichever tab or worker changes it, until the result is called.
 * The page before stays open until all of this one has been read, so nothing flickers.
 */
export function watchPage({ category, pageId }: PageAddress): () => void {
  let arriving: Partial<OpenPage> | undefined = { category, pageId };
  let stopped = false;

  const update = (parts: Partial<OpenPage>): void => {
    if (stopped) return;
    const next = { ...(arriving ?? useOpenPage.getState().open), ...parts };
    const whole = next.page && next.attributes && next.decisions && next.suggestions;
    arriving = whole ? undefined : next;
    if (whole) useOpenPage.setState({ open: next as OpenPage, failure: undefined });
  };
  const fail = (error: unknown): void => {
    if (!stopped) useOpenPage.setState({ failure: messageOf(error) });
  };

  let reads = 0;
  const readText = (): void => {
    const read = ++reads;
    openCorpus(store, category)
      .then((corpus) => corpus.page(pageId))
      .then((page) => read === reads && update({ page }), fail);
  };

  const subscriptions = [
    // Sources cannot be watched, but an import that changes them writes the summary too.
    liveQuery(() => store.summary(category, pageId)).subscribe(readText, fail),
    ...[readLabels, readDecisions, readSuggestions].map((read) =>
      liveQuery<Partial<OpenPage>>(async () => read(category, pageId)).subscribe(update, fail),
    ),
  ];
  return () => {
    stopped = true;
    for (const subscription of subscriptions) subscription.unsubscribe();
  };
}

export function closePage(): void {
  useOpenPage.setState({ open: undefined, failure: undefined });
}

/** Shows a page's decisions as just written, a moment before its live query does. */
export function showDecided(address: PageAddress, decided: Decided): void {
  const { open } = useOpenPage.getState();
  if (open && samePage(open, address)) useOpenPage.setState({ open: { ...open, ...decided } });
}

async function readLabels(category: string, id: string): Promise<Partial<OpenPage>> {
  const attributes = (await store.category(category))?.attributes ?? [];
  const labels = (await store.labels(category, id))?.spans ?? [];
  return { attributes: attributes.map(({ name }) => name), labels };
}

async function readDecisions(category: string, id: string): Promise<Partial<OpenPage>> {
  return { decisions: await store.decisions(category, id) };
}

async function readSuggestions(category: string, id: string): Promise<Partial<OpenPage>> {
  const current = await store.db.currentModels.get(category);
  return {
    suggestions: (current && (await store.suggestions(category, current.modelId, id))) ?? [],
  };
}
