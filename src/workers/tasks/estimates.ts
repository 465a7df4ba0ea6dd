import { openCorpus } from '../../jobs/stored-corpus.ts';
import { estimateTraining, type Estimate } from '../../jobs/training/estimate.ts';
import type { Depth } from '../../model/manifest.ts';
import type { BackendSpeed } from '../device.ts';
import {
  describeEncoder,
  measureRoom,
  settleRecipe,
  type TrainingOrder,
} from '../training-order.ts';
import type { TaskContext } from './context.ts';

export interface OrderEstimate extends Estimate {
  readonly depth: Depth;
  readonly downloadBytes?: number;
  readonly availableBytes: number;
}

export async function estimateOrders(
  { category, orders }: { readonly category: string; readonly orders: readonly TrainingOrder[] },
  { store, host, hub }: TaskContext,
): Promise<OrderEstimate[]> {
  const corpus = await openCorpus(store, category);
  const room = await measureRoom(corpus, host);
  const options = await Promise.all(
    orders.map(async (order) => {
      const facts = await describeEncoder(order, hub);
      const recipe = settleRecipe(order, facts.shape, room);
      return { ...facts, recipe };
    }),
  );
  const estimates = await estimateTraining(corpus, options, host);
  return options.map(({ downloadBytes, recipe }, nth) => ({
    ...estimates[nth],
    availableBytes: room.memoryBytes,
    depth: recipe.depth,
    downloadBytes,
  }));
}

/** Each new request is a new trial. */
export const measureDevice: (request: object) => Promise<BackendSpeed[]> = async () =>
  (await import('../device.ts')).measureBackends();
