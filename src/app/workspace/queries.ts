import { Dexie, type ObservabilitySet } from 'dexie';
import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useState } from 'react';
import { compareIds, type PageSummary } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import { store } from '../store.ts';

/** A category's pages in order. Undefined while they load. */
export function usePages(category: string): readonly PageSummary[] | undefined {
  return usePacedQuery('pages', readPages, category, '');
}

export function usePredictedIds(category: string, modelId = ''): ReadonlySet<string> | undefined {
  return usePacedQuery('suggestions', readPredictedIds, category, modelId);
}

/** Null if the category has no model, and undefined while it loads. */
export function useCurrentModel(category: string): Manifest | null | undefined {
  return useLiveQuery(
    async () => (await store.currentModel(category))?.manifest ?? null,
    [category],
  );
}

async function readPages(category: string): Promise<PageSummary[]> {
  return (await store.summaries(category)).sort((a, b) => compareIds(a.id, b.id));
}

async function readPredictedIds(category: string, modelId: string): Promise<Set<string>> {
  return new Set(await store.predictedIds(category, modelId));
}

/** After a read, rest this many times as long, and at least `LEAST_REST_MS`. */
const REST_FACTOR = 5;
const LEAST_REST_MS = 200;

/**
 * A live query of a whole category. Dexie's own starts again at every write, which during an import
 * or a prediction would slow the job and never finish.
 */
function usePacedQuery<Value>(
  table: string,
  read: (category: string, modelId: string) => Promise<Value>,
  category: string,
  modelId: string,
): Value | undefined {
  const [state, setState] = useState<{ category: string; modelId: string; value: Value }>();
  useEffect(() => {
    let isStale = true;
    let isReading = false;
    let isWanted = true;
    const refresh = async (): Promise<void> => {
      isReading = true;
      while (isStale && isWanted) {
        isStale = false;
        const start = performance.now();
        const value = await read(category, modelId);
        if (isWanted) setState({ category, modelId, value });
        const rest = Math.max(LEAST_REST_MS, REST_FACTOR * (performance.now() - start));
        await new Promise((resume) => setTimeout(resume, rest));
      }
      isReading = false;
    };
    const onWrite = (parts: ObservabilitySet): void => {
      isStale ||= 'all' in parts || `idb://${store.db.name}/${table}/` in parts;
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
  }, [table, read, category, modelId]);
  return state?.category === category && state.modelId === modelId ? state.value : undefined;
}
