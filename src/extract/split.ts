import { hashText } from '../model/random.ts';

/** The pages that do not train the model, and what each is for. */
export interface Split {
  /** These choose the epoch, the confidences and the thresholds. */
  readonly validation: readonly string[];
  /** These give the reported scores, and nothing else. */
  readonly test: readonly string[];
  /**
   * With too few pages to spare any, the model trains on all. A sibling for each fold then trains
   * without that fold's pages, and stands in for the model on them.
   */
  readonly folds: readonly (readonly string[])[];
}

export const NO_SPLIT: Split = { validation: [], test: [], folds: [] };
export const LEAST_PAGES_TO_SPARE = 40;
const FOLDS = 5;
const HELD_OUT_SHARE = 0.1;
const MOST_HELD_OUT = 60;

/**
 * Splits the fully labelled pages by their ids alone, so that models split alike are scored on
 * the same pages. `isCheap` says whether training several siblings is affordable.
 */
export function splitPages(ids: readonly string[], isCheap: boolean): Split {
  if (ids.length < 2) return NO_SPLIT;
  if (isCheap && ids.length < LEAST_PAGES_TO_SPARE) return { ...NO_SPLIT, folds: foldsOf(ids) };
  const order = byHash(ids);
  const size = Math.min(Math.floor(order.length * HELD_OUT_SHARE), MOST_HELD_OUT);
  return {
    validation: order.slice(size, size + Math.max(size, 1)),
    test: order.slice(0, size),
    folds: [],
  };
}

export function foldsOf(ids: readonly string[]): string[][] {
  const [order, count] = [byHash(ids), Math.min(ids.length, FOLDS)];
  return Array.from({ length: count }, (_, fold) => order.filter((_, at) => at % count === fold));
}

function byHash(ids: readonly string[]): string[] {
  return ids.toSorted((a, b) => hashText(a) - hashText(b));
}
