/** One import in the app: its preview, its first page, its report, and resuming it. */
import { liveQuery } from 'dexie';
import { create } from 'zustand';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { ImportPreview } from '../../jobs/import/preview.ts';
import type { ImportChoices } from '../../jobs/import/report.ts';
import { under } from '../../storage/database.ts';
import type { DataRequest, ModelImport } from '../../workers/tasks.ts';
import { closeDialog, showReport } from '../dialogs.ts';
import { startJob, type Run } from '../jobs/state.ts';
import { navigate, parseRoute } from '../route.ts';
import { store } from '../store.ts';

export const IMPORTING = { en: 'Importing', ja: '読み込み' };

export interface Question {
  readonly preview: ImportPreview;
  /** The one that was open at the drop. */
  readonly category?: string;
  /** Null turns the import down. */
  readonly answer: (choices: ImportChoices | null) => void;
}

export interface Stopped {
  /** Absent if the user cancelled it. */
  readonly cause?: Message;
  readonly resume: () => void;
}

export const useImport = create<{ question?: Question; stopped?: Stopped }>(() => ({}));

/** `startedAt` is the address at which the user asked for it. */
export async function runImport(
  run: Run,
  request: DataRequest,
  startedAt: string,
  models?: ModelImport,
): Promise<void> {
  const channel = new BroadcastChannel(crypto.randomUUID());
  let { choices } = request;
  let stopWatching = choices && openOnceReadable(choices, startedAt);
  channel.onmessage = ({ data: preview }: MessageEvent<ImportPreview>): void => {
    const answer = (given: ImportChoices | null): void => {
      useImport.setState({ question: undefined });
      channel.postMessage(given);
      choices = given ?? undefined;
      stopWatching = choices && openOnceReadable(choices, startedAt);
    };
    closeDialog();
    useImport.setState({ question: { preview, category: request.category, answer } });
  };

  try {
    const report = await run('importData', { ...request, channel: channel.name });
    if (!report && !models) return;
    const manifests = models?.manifests ?? [];
    const problems = [...(models?.problems ?? []), ...(report?.problems ?? [])];
    const names = [
      ...(report?.categories ?? []).map(({ name }) => name),
      ...(report?.results ?? []).flatMap(({ sets }) => sets.map(({ category }) => category)),
      ...(report?.dumps ?? []).flatMap((dump) => (dump.newPages > 0 ? dump.category : [])),
      ...manifests.map(({ category }) => category),
    ];
    if (!stopWatching?.()) open(names, startedAt);
    showReport({ ...report, models: manifests, problems });
  } catch (error) {
    if (!choices) throw error;
    const resume = (): void => {
      const askedAt = location.hash;
      void startJob('files', IMPORTING, (next) =>
        runImport(next, { ...request, choices }, askedAt),
      );
    };
    const isCancelled = error instanceof DOMException && error.name === 'AbortError';
    useImport.setState({ stopped: { cause: isCancelled ? undefined : messageOf(error), resume } });
  } finally {
    stopWatching?.();
    channel.close();
    useImport.setState({ question: undefined });
  }
}

/** Opens the first category as soon as it has a page. The result stops waiting, and tells if it did. */
function openOnceReadable(
  { categories = [], dump }: ImportChoices,
  startedAt: string,
): () => boolean {
  const names = dump ? [...categories, dump.category] : categories;
  let isOpened = false;
  const watching = liveQuery(async () => {
    const firsts = await Promise.all(names.map((name) => under(store.db.pages, name).first()));
    return firsts.find((page) => page !== undefined)?.category;
  }).subscribe((name) => {
    if (name === undefined || isOpened) return;
    isOpened = true;
    watching.unsubscribe();
    open([name, ...names], startedAt);
  });
  return () => {
    watching.unsubscribe();
    return isOpened;
  };
}

/** Leaves the user alone if they are in one of the categories, or have gone anywhere meanwhile. */
function open(names: readonly string[], startedAt: string): void {
  const isThere = names.some((name) => name === parseRoute(location.hash).category);
  if (names.length > 0 && !isThere && !hasMoved(startedAt)) navigate({ category: names[0] });
}

/** A category's address gains its first page by itself, which is no move of the user's. */
function hasMoved(startedAt: string): boolean {
  const [from, now] = [startedAt, location.hash].map(parseRoute);
  const isSameView = from.category === now.category && from.view === now.view;
  return !isSameView || (from.pageId !== undefined && from.pageId !== now.pageId);
}
