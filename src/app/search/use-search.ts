import { useMemo, useState } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { SearchQuery } from '../../jobs/search.ts';
import type { BrowseClient } from '../../workers/browse/client.ts';
import type { FoundPage } from '../../workers/browse/search.ts';
import { useAnswer, type Question } from '../browse/use-answer.ts';

/** Asked of the database together, so that it reads one while the worker searches another. */
const RUNS_A_STEP = 4;

export interface Findings {
  readonly query: SearchQuery;
  /** Those found by their title come first, and none moves once it is listed. */
  readonly pages: readonly FoundPage[];
  readonly searched: number;
  readonly isDone: boolean;
}

export interface Search {
  readonly findings?: Findings;
  readonly failure?: Message;
  readonly isRunning: boolean;
  /** Keeps what has been found. */
  stop(): void;
}

export function useSearch(
  client: BrowseClient | undefined,
  query: SearchQuery | undefined,
): Search {
  const [stopped, setStopped] = useState<SearchQuery>();
  const isStopped = stopped === query;
  const question = useMemo(
    () => (client && query && !isStopped ? searchFor(client, query) : undefined),
    [client, query, isStopped],
  );
  const { value, failure } = useAnswer(question);
  const findings = query && value?.query === query ? value : undefined;
  const isRunning = query !== undefined && !isStopped && !failure && !findings?.isDone;
  return { findings, failure, isRunning, stop: () => setStopped(query) };
}

function searchFor(client: BrowseClient, query: SearchQuery): Question<Findings> {
  return async (answer, signal) => {
    const found = new Map<string, FoundPage>();
    let searched = 0;
    const add = (pages: readonly FoundPage[], isDone: boolean): void => {
      for (const page of pages) found.set(page.id, page);
      answer({ query, pages: [...found.values()], searched, isDone });
    };
    const { scope } = query;
    const runs = scope === 'titles' ? [] : await client.ask((api) => api.runs(), signal);
    const titled =
      scope === 'values' ? [] : await client.ask((api) => api.searchTitles(query), signal);
    add(titled, runs.length === 0);
    // The first step is short, so that hits show at once.
    for (let next = 0; next < runs.length;) {
      const step = runs.slice(next, next === 0 ? 1 : next + RUNS_A_STEP);
      const pages = await client.ask((api) => api.searchRuns(query, step), signal);
      next += step.length;
      searched += step.flat().length;
      add(pages, next === runs.length);
    }
  };
}
