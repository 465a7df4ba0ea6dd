import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { JobControl, Progress } from '../../jobs/job.ts';
import { runTask, type TaskRequest, type TaskResult } from '../../workers/client.ts';
import type { EncoderName, RuntimeReport } from '../../workers/host.ts';
import type { Tasks } from '../../workers/worker.ts';
import { timeLeftEstimator } from './time-left.ts';

/** Jobs in one lane run one at a time, across all tabs. */
export type Lane = (typeof LANES)[number];
const LANES = ['files', 'training', 'prediction'] as const;

interface JobOptions {
  /** Terminal commands that do the same, offered if it turns out to take over an hour. */
  readonly commands?: readonly string[];
  /** What to say, after the title, if it is cancelled. */
  readonly cancelled?: Message;
}

export interface Job extends JobOptions {
  readonly id: string;
  readonly lane: Lane;
  readonly title: Message;
  /** Another job, perhaps in another tab, holds the lane. */
  readonly waiting?: boolean;
  /** It is cancelled, and is saving its work. */
  readonly stopping?: boolean;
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

interface Jobs {
  readonly jobs: readonly Job[];
  readonly note?: Note;
  readonly runtime?: RuntimeReport;
  /** An encoder that a model needs, and whose download the user has not asked for. */
  readonly missing?: EncoderName;
}

export const useJobs = create<Jobs>(() => ({ jobs: [] }));

/** It outlives the tab, since a training that resumes may have its download still to do. */
export const useMirror = create<{ hubUrl?: string }>()(persist(() => ({}), { name: 'mirror' }));

export function useIsBusy(lane: Lane): boolean {
  return useJobs(({ jobs }) => jobs.some((job) => job.lane === lane));
}

export function showNote(note: Note | undefined): void {
  useJobs.setState({ note });
}

const lockOf = (lane: Lane): string => `shinra-studio/${lane}`;
export const JOB_LOCKS = LANES.map(lockOf);

/** Whether a job holds the lane, in this tab or another. */
export async function isLaneHeld(lane: Lane): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name === lockOf(lane));
}

/** Shows a job in the status bar, runs it once its lane is free, and tells the user if it fails. */
export async function startJob(
  lane: Lane,
  title: Message,
  work: (run: Run, control: JobControl) => Promise<void>,
  options: JobOptions = {},
): Promise<void> {
  const id = crypto.randomUUID();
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
        if (!('progress' in event)) return useJobs.setState(event);
        update({ ...event, secondsLeft: timeLeft(event.progress, performance.now() / 1000) });
        onProgress?.(event.progress);
      },
    });
  };

  const cancel = (): void => {
    update({ stopping: true });
    controller.abort();
  };

  useJobs.setState({ note: undefined, missing: undefined });
  setJobs((jobs) => [...jobs, { ...options, id, lane, title, cancel }]);
  try {
    update({ waiting: await isLaneHeld(lane) });
    await navigator.locks.request(lockOf(lane), { signal }, () => {
      update({ waiting: false });
      return work(run, { signal, report: (progress) => update({ progress }) });
    });
  } catch (error) {
    const [cause, failed] = signal.aborted
      ? [options.cancelled ?? CANCELLED, false]
      : [messageOf(error), true];
    showNote({ text: { en: `${title.en}: ${cause.en}`, ja: `${title.ja}: ${cause.ja}` }, failed });
  } finally {
    setJobs((jobs) => jobs.filter((job) => job.id !== id));
  }
}

const CANCELLED = { en: 'cancelled.', ja: '中止しました。' };
