import { Dexie, type ObservabilitySet } from 'dexie';
import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useState } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import { choosePages } from '../../jobs/stored-corpus.ts';
import type { Manifest } from '../../model/manifest.ts';
import { changesAny } from '../../storage/changed-pages.ts';
import { suggestedIds } from '../../storage/shown-suggestions.ts';
import { readSuggesting, upToDateIds } from '../../storage/suggesting.ts';
import { store } from '../store.ts';

export interface PacedQuery<Value> {
  /** Those whose changes make it stale. */
  readonly tables: readonly string[];
  read(category: string): Promise<Value>;
}

const PAGES: PacedQuery<PageSummary[]> = {
  tables: ['pages'],
  read: (category) => choosePages(store, category, 'all'),
};

const PREDICTED_IDS: PacedQuery<Set<string>> = {
  tables: ['suggestions', 'shownResults', 'currentModels', 'derived'],
  read: (category) => suggestedIds(store.db, category),
};

const UP_TO_DATE_IDS: PacedQuery<Set<string> | null> = {
  tables: ['suggestions', 'categories', 'currentModels', 'derived'],
  async read(category) {
    const now = await readSuggesting(store, category);
    return now?.source ? upToDateIds(store, now) : null;
  },
};

/** The pages whose suggestions reflect all that has been learnt. Null if nothing can suggest. */
export function useUpToDateIds(category: string): ReadonlySet<string> | null | undefined {
  return usePacedQuery(UP_TO_DATE_IDS, category);
}

/** A category's pages in order. Undefined while they load. */
export function usePages(category: string): readonly PageSummary[] | undefined {
  return usePacedQuery(PAGES, category);
}

/** The pages that show suggestions, whoever made them. */
export function usePredictedIds(category: string): ReadonlySet<string> | undefined {
  return usePacedQuery(PREDICTED_IDS, category);
}

export function useFinishedIds(category: string): ReadonlySet<string> | undefined {
  return useLiveQuery(async () => new Set(await store.finishedIds(category)), [category]);
}

/** Null if the category has no model, and undefined while it loads. */
export function useCurrentModel(category: string): Manifest | null | undefined {
  return useLiveQuery(
    async () => (await store.currentModel(category))?.manifest ?? null,
    [category],
  );
}

/** After a read, rest this many times as long, and at least `LEAST_REST_MS`. */
const REST_FACTOR = 5;
const LEAST_REST_MS = 200;

/**
 * A live query of a whole category. Dexie's own starts again at every write, which during an import
 * or a prediction would slow the job and never finish.
 */
export function usePacedQuery<Value>(
  query: PacedQuery<Value>,
  category: string,
): Value | undefined {
  const [state, setState] = useState<{ category: string; value: Value }>();
  useEffect(() => {
    let isStale = true;
    let isReading = false;
    let isWanted = true;
    const refresh = async (): Promise<void> => {
      isReading = true;
      while (isStale && isWanted) {
        isStale = false;
        const start = performance.now();
        const value = await query.read(category);
        if (isWanted) setState({ category, value });
        const rest = Math.max(LEAST_REST_MS, REST_FACTOR * (performance.now() - start));
        await new Promise((resume) => setTimeout(resume, rest));
      }
      isReading = false;
    };
    const onWrite = (parts: ObservabilitySet): void => {
      isStale ||= changesAny(store.db, parts, query.tables);
      if (!isReading) refresh().catch(fail);
    };
    // Throwing from a state update hands the error to the nearest error boundary.
    const fail = (error: unknown): void =>
      setState(() => {
        throw error;
      });
    Dexie.on('storagemutated', onWrite);
    refresh().catch(fail);
    return () => {
      isWanted = false;
      Dexie.on.storagemutated.unsubscribe(onWrite);
    };
  }, [query, category]);
  return state?.category === category ? state.value : undefined;
}
