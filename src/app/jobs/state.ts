import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { Progress } from '../../jobs/job.ts';
import { runTask, type TaskRequest, type TaskResult } from '../../workers/client.ts';
import type { RuntimeReport } from '../../workers/host.ts';
import type { Tasks } from '../../workers/worker.ts';
import { timeLeftEstimator } from './time-left.ts';

/** Jobs in one lane run one at a time, across all tabs. */
export type Lane = 'files' | 'model';

export interface Job {
  readonly id: symbol;
  readonly lane: Lane;
  readonly title: Message;
  /** Another job, perhaps in another tab, holds the lane. */
  readonly waiting?: boolean;
  readonly progress?: Progress;
  readonly secondsLeft?: number;
  cancel(): void;
}

/** How the last job ended. */
export interface Note {
  readonly text: Message;
  readonly failed?: boolean;
}

/** Runs a task as part of a job, with the job's progress bar and cancel button. */
export type Run = <Name extends keyof Tasks>(
  name: Name,
  request: TaskRequest<Name>,
  onProgress?: (progress: Progress) => void,
) => Promise<TaskResult<Name>>;

export const useJobs = create<{ jobs: readonly Job[]; note?: Note; runtime?: RuntimeReport }>(
  () => ({ jobs: [] }),
);

/** Kept, because prediction needs the encoder again if the browser has cleared its cache. */
export const useMirror = create<{ hubUrl?: string }>()(persist(() => ({}), { name: 'mirror' }));

export function useIsBusy(lane: Lane): boolean {
  return useJobs(({ jobs }) => jobs.some((job) => job.lane === lane));
}

export function showNote(note: Note | undefined): void {
  useJobs.setState({ note });
}

/** Shows a job in the status bar, runs it once its lane is free, and tells the user if it fails. */
export async function startJob(
  lane: Lane,
  title: Message,
  work: (run: Run) => Promise<void>,
): Promise<void> {
  const id = Symbol();
  const controller = new AbortController();
  const { signal } = controller;
  const setJobs = (change: (jobs: readonly Job[]) => Job[]): void =>
    useJobs.setState(({ jobs }) => ({ jobs: change(jobs) }));
  const update = (change: Partial<Job>): void =>
    setJobs((jobs) => jobs.map((job) => (job.id === id ? { ...job, ...change } : job)));

  const run: Run = (name, request, onProgress) => {
    const timeLeft = timeLeftEstimator();
    return runTask(name, request, {
      signal,
      hubUrl: useMirror.getState().hubUrl,
      onEvent(event) {
        if ('runtime' in event) return useJobs.setState(event);
        update({ ...event, secondsLeft: timeLeft(event.progress, performance.now() / 1000) });
        onProgress?.(event.progress);
      },
    });
  };

  showNote(undefined);
  setJobs((jobs) => [...jobs, { id, lane, title, cancel: () => controller.abort() }]);
  const lock = `shinra-studio/${lane}`;
  try {
    const { held } = await navigator.locks.query();
    update({ waiting: held?.some(({ name }) => name === lock) });
    await navigator.locks.request(lock, { signal }, () => {
      update({ waiting: false });
      return work(run);
    });
  } catch (error) {
    const [cause, failed] = signal.aborted ? [CANCELLED, false] : [messageOf(error), true];
    showNote({ text: { en: `${title.en}: ${cause.en}`, ja: `${title.ja}: ${cause.ja}` }, failed });
  } finally {
    setJobs((jobs) => jobs.filter((job) => job.id !== id));
  }
}

const CANCELLED = { en: 'cancelled.', ja: '中止しました。' };
