import type { Progress } from '../../jobs/job.ts';
import { WorkerFault } from '../../workers/client.ts';

/** After a lost GPU or a crash, a new worker goes on, for as long as each gets further. */
export async function throughFaults<Result>(
  attempt: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const furthest = new Map<string, number>();
  for (let isFirst = true; ; isFirst = false) {
    let hasGained = isFirst;
    try {
      return await attempt(({ stage, done }) => {
        if (done <= (furthest.get(stage.en) ?? -1)) return;
        furthest.set(stage.en, done);
        hasGained = true;
      });
    } catch (error) {
      if (!(error instanceof WorkerFault) || !hasGained) throw error;
    }
  }
}
