import { seededRandom } from '../model/random.ts';
import { scoreCounts, type PageCounts } from './score.ts';

const SAMPLES = 1000;

/** 95% intervals of F1, from resampling pages, since one page's spans are not independent. */
export function f1Intervals(
  pages: readonly PageCounts[],
): Record<'micro' | 'macro', [number, number]> {
  const random = seededRandom();
  const samples = Array.from({ length: SAMPLES }, () =>
    scoreCounts(pages.map(() => pages[Math.floor(random() * pages.length)])),
  );
  const interval = (mean: 'micro' | 'macro'): [number, number] => {
    const sorted = Float64Array.from(samples, (scores) => scores[mean].f1).sort();
    return [sorted[SAMPLES * 0.025], sorted[SAMPLES * 0.975 - 1]];
  };
  return { micro: interval('micro'), macro: interval('macro') };
}
