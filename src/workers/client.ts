import { proxy, wrap } from 'comlink';
import { UserError } from '../corpus/problem.ts';
import { DOWNLOADS_FROM, type DownloadSource } from '../site/policy.ts';
import type { TaskEvent, Tasks, WorkerApi } from './worker.ts';
import workerUrl from './worker.ts?worker&url';

export type TaskRequest<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type TaskResult<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export interface TaskOptions {
  readonly signal: AbortSignal;
  readonly hubUrl?: string;
  onEvent(event: TaskEvent): void;
}

/** The worker or its runtime failed, through no fault of the input. A new worker may do better. */
export class WorkerFault extends UserError {
  /** A script that did not load gives a bare event. */
  static of({ message }: Partial<ErrorEvent>): WorkerFault {
    return new WorkerFault(message ?? 'worker not loaded');
  }

  constructor(detail: string) {
    super({
      en: `The background job stopped unexpectedly (${detail}). What was saved is safe. Try again, or reload the page.`,
      ja: `バックグラウンド処理が予期せず停止しました（${detail}）。保存済みの内容は無事です。やり直すか、ページを再読み込みしてください。`,
    });
  }
}

/** The tasks for which the user has named an encoder. No other worker can reach the network. */
const DOWNLOADING: readonly (keyof Tasks)[] = [
  'estimateOrders',
  'beginTraining',
  'train',
  'downloadClassifier',
  'importCheckpoint',
  'downloadEncoder',
];

/** How long a cancelled task has to stop by itself. A long call into WASM cannot hear us. */
const CANCEL_GRACE_MS = 500;
/**
 * Training has longer, to finish its step and save a checkpoint that may be over a gigabyte. So has
 * a restore, which must tell whether it was too late to stop.
 */
const LONG_GRACE_MS = 120_000;
const SLOW_TO_STOP: readonly (keyof Tasks)[] = ['train', 'restoreBackup'];

/** Runs a task in a worker of its own. Ending the worker is the only way to get WASM memory back. */
export async function runTask<Name extends keyof Tasks>(
  name: Name,
  request: TaskRequest<Name>,
  { signal, hubUrl, onEvent }: TaskOptions,
): Promise<TaskResult<Name>> {
  signal.throwIfAborted();
  const downloads = DOWNLOADING.includes(name) ? { hubUrl } : undefined;
  const script = new URL(workerUrl, document.baseURI);
  const source: DownloadSource = hubUrl ? 'mirror' : 'hub';
  if (downloads) script.searchParams.set(DOWNLOADS_FROM, source);
  const worker = new Worker(script, { type: 'module' });
  const api = wrap<WorkerApi>(worker);
  const interrupted = new Promise<never>((_, reject) => {
    worker.onerror = (event) => reject(WorkerFault.of(event));
    signal.addEventListener('abort', () => {
      void api.cancel();
      const grace = SLOW_TO_STOP.includes(name) ? LONG_GRACE_MS : CANCEL_GRACE_MS;
      setTimeout(() => reject(signal.reason), grace);
    });
  });
  try {
    const running = api.run(name, request, { appUrl: document.baseURI, downloads }, proxy(onEvent));
    const outcome = await Promise.race([running, interrupted]);
    if ('failure' in outcome) {
      signal.throwIfAborted();
      throw outcome.isUsers ? new UserError(outcome.failure) : new WorkerFault(outcome.failure.en);
    }
    return outcome.value as TaskResult<Name>;
  } finally {
    worker.terminate();
  }
}
