import { useMemo } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { OrderEstimate } from '../../workers/tasks.ts';
import type { TrainingOrder } from '../../workers/training-order.ts';
import { useMirror } from '../jobs/state.ts';
import { useTask } from '../jobs/use-task.ts';
import { PRESETS } from './presets.ts';
import type { Row } from './train-form.ts';

export type Estimates = Partial<Record<Row, OrderEstimate>>;

/** Times each order on this device. `lite` goes first and alone, so it never waits for BERT. */
export function useEstimates(
  category: string,
  orders: Record<Row, TrainingOrder | undefined>,
): { estimates: Estimates; failure?: Message } {
  const hubUrl = useMirror((mirror) => mirror.hubUrl);
  const liteRequest = useMemo(() => ({ category, orders: [PRESETS.quick.order] }), [category]);
  const lite = useTask('estimateOrders', liteRequest);

  const bertRequest = useMemo(() => {
    const rows = Object.entries(orders).filter(([row, order]) => order && row !== 'quick');
    if (rows.length === 0) return undefined;
    // Another mirror makes it another request.
    return { category, rows, orders: rows.map(([, order]) => order!), hubUrl };
  }, [category, orders, hubUrl]);
  const bert = useTask('estimateOrders', lite.value && bertRequest);

  const named = bert.value?.map((estimate, nth) => [bertRequest!.rows[nth][0], estimate]) ?? [];
  return {
    estimates: { quick: lite.value?.[0], ...Object.fromEntries(named) },
    failure: lite.failure ?? bert.failure,
  };
}
