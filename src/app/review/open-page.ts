import { liveQuery, type Subscription } from 'dexie';
import { create } from 'zustand';
import type { Page } from '../../corpus/page.ts';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { Suggestion } from '../../corpus/span.ts';
import type { Category } from '../../jobs/store.ts';
import { openCorpus, requireCategory } from '../../jobs/stored-corpus.ts';
import type { Annotations } from '../../review/merge.ts';
import { shownSources } from '../../storage/shown-suggestions.ts';
import { useJobs } from '../jobs/state.ts';
import { whenSuggested } from '../learning/learner.ts';
import { store } from '../store.ts';
import { useView } from './view.ts';

export interface PageAddress {
  readonly category: string;
  readonly pageId: string;
}

/** What people have said of a page. */
export type Decided = Pick<Annotations, 'decisions' | 'finished'>;

/** Suggestions, and whose they are. */
interface Suggested {
  readonly sources: string;
  readonly spans: readonly Suggestion[];
}

/**
 * What is stored of the page on screen. Its parts are those of `readAnnotations`, watched apart so
 * that an edit reads only the decisions again.
 */
export interface OpenPage extends PageAddress, Decided {
  readonly page: Page;
  readonly schema: Category;
  readonly labels: Annotations['labels'];
  /** Those on screen. Undefined until they have been read. */
  readonly suggested?: Suggested;
  /** Those in the database, which can be newer. */
  readonly stored?: Suggested;
}

export const useOpenPage = create<{ open?: OpenPage; failure?: Message }>(() => ({}));

export function samePage(a: PageAddress, b: PageAddress): boolean {
  return a.category === b.category && a.pageId === b.pageId;
}

/**
 * Follows a page in the database, whichever tab or worker changes it, until the result is called.
 * The page before stays open until this one can be shown, so nothing flickers.
 */
export function watchPage({ category, pageId }: PageAddress): () => void {
  let arriving: Partial<OpenPage> | undefined = { category, pageId };
  let stopped = false;
  const subscriptions: Subscription[] = [];

  const known = (): Partial<OpenPage> => arriving ?? useOpenPage.getState().open ?? {};
  const update = (parts: Partial<OpenPage>): void => {
    if (stopped) return;
    const next = { ...known(), ...parts };
    const whole = next.page && next.schema && next.labels && next.decisions;
    arriving = whole ? undefined : next;
    if (whole) useOpenPage.setState({ open: next as OpenPage, failure: undefined });
  };
  const fail = (error: unknown): void => {
    if (!stopped) useOpenPage.setState({ failure: messageOf(error) });
  };
  const watch = <Value>(read: () => Promise<Value>, take: (value: Value) => void): void => {
    if (!stopped) subscriptions.push(liveQuery(async () => read()).subscribe(take, fail));
  };

  let reads = 0;
  const readText = async (): Promise<void> => {
    const read = ++reads;
    const page = await (await openCorpus(store, category)).page(pageId);
    if (read !== reads) return;
    const { page: old, stored } = known();
    // Suggestions for another text would point at the wrong words.
    update(old?.text.source === page.text.source ? { page } : { page, suggested: stored });
  };

  // Sources cannot be watched, but an import that changes them writes the summary too.
  watch(
    () => store.summary(category, pageId),
    () => void readText().catch(fail),
  );
  watch(async () => ({ schema: await requireCategory(store, category) }), update);
  watch(async () => ({ labels: (await store.labels(category, pageId))?.spans ?? [] }), update);
  watch(() => readDecided(category, pageId), update);
  void whenSuggested(category, pageId).then(() =>
    watch(
      () => readSuggested(category, pageId),
      (stored) => {
        const { suggested } = known();
        const stays = suggested && staysOnScreen(suggested, stored, { category, pageId });
        update(stays ? { stored } : { stored, suggested: stored });
      },
    ),
  );
  return () => {
    stopped = true;
    for (const subscription of subscriptions) subscription.unsubscribe();
  };
}

export function closePage(): void {
  useOpenPage.setState({ open: undefined, failure: undefined });
}

export function showNewerSuggestions(): void {
  useOpenPage.setState(({ open }) => ({ open: open && { ...open, suggested: open.stored } }));
}

/** Shows a page's decisions as just written, a moment before its live query does. */
export function showDecided(address: PageAddress, decided: Decided): void {
  const { open } = useOpenPage.getState();
  if (open && samePage(open, address)) useOpenPage.setState({ open: { ...open, ...decided } });
}

/** Nothing moves under the cursor, unless the reviewer has asked for other suggestions. */
function staysOnScreen(shown: Suggested, stored: Suggested, address: PageAddress): boolean {
  if (shown.spans.length === 0) return false;
  if (shown.sources === stored.sources) return true;
  // A long training makes its model current by itself, at a moment that nobody chose.
  const { selection } = useView.getState();
  const isTraining = useJobs.getState().jobs.some(({ lane }) => lane === 'training');
  return isTraining && selection !== undefined && samePage(selection, address);
}

async function readDecided(category: string, id: string): Promise<Decided> {
  const [decisions, finished] = await Promise.all([
    store.decisions(category, id),
    store.finished(category, id),
  ]);
  return { decisions, finished };
}

async function readSuggested(category: string, id: string): Promise<Suggested> {
  const [sources, spans] = await Promise.all([
    shownSources(store.db, category),
    store.shownSuggestions(category, id),
  ]);
  return { sources: JSON.stringify(sources), spans: spans ?? [] };
}
