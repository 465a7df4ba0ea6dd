import type { Progress } from '../../jobs/job.ts';

/** An estimate from less than this swings too much to be of use. */
const SETTLING_SECONDS = 1.5;

/** Estimates the seconds left in a stage. Work done before a resume doesn't count towards its pace. */
export function timeLeftEstimator(): (progress: Progress, seconds: number) => number | undefined {
  let first: { stage: string; done: number; seconds: number } | undefined;
  return ({ stage, done, total }, seconds) => {
    if (first?.stage !== stage.en || done < first.done) first = { stage: stage.en, done, seconds };
    const elapsed = seconds - first.seconds;
    if (elapsed < SETTLING_SECONDS || done === first.done) return undefined;
    return ((total - done) * elapsed) / (done - first.done);
  };
}
