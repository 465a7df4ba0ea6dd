/** This tab's hold on the worker that learns. The tab that was used last has it. */
import { proxy, wrap, type Remote } from 'comlink';
import { liveQuery } from 'dexie';
import { create } from 'zustand';
import type { Message } from '../../corpus/problem.ts';
import type { Suggestion } from '../../corpus/span.ts';
import type { JobControl } from '../../jobs/job.ts';
import { WorkerFault } from '../../workers/client.ts';
import type { LearnerApi, LearnerEvent } from '../../workers/learning/learner-worker.ts';
import type { Focus, LearnerStatus } from '../../workers/learning/protocol.ts';
import { JOB_LOCKS, useJobs } from '../jobs/state.ts';
import { store } from '../store.ts';

interface Learner extends LearnerStatus {
  readonly category?: string;
  readonly failure?: Message;
  /** Absent while another tab learns, or the worker is starting or has failed. */
  readonly api?: Remote<LearnerApi>;
}

const LOCK = 'shinra-studio/learning';
/** After this long, older suggestions are better than none. */
const LONGEST_WAIT_MS = 3000;

const CATCHING_UP = { en: 'Learning from the latest pages', ja: '最新のページから学習しています' };

export const useLearner = create<Learner>(() => ({}));

let focus: Focus = { turn: 0, upcoming: [] };
let release: (() => void) | undefined;

/** Tells the learner where the reviewer is, and starts it if this tab does not have it. */
export function lookAt(category: string, change: Partial<Focus>): number {
  const isSame = useLearner.getState().category === category;
  focus = { ...(isSame ? focus : { upcoming: [] }), ...change, turn: focus.turn + 1 };
  if (!isSame || !release) startLearner(category);
  else void useLearner.getState().api?.look(focus);
  return focus.turn;
}

/** No page is open any more. Learning goes on, if this tab has it, and a job may still wait for it. */
export function lookAway(): void {
  focus = { turn: focus.turn + 1, upcoming: [], isAwaited: focus.isAwaited };
  void useLearner.getState().api?.look(focus);
}

/** Settles once a page's suggestions are up to date, or have been waited for long enough. */
export async function whenSuggested(category: string, pageId: string): Promise<void> {
  const turn = lookAt(category, { open: pageId });
  // Beside a prediction the learner is slow to answer. What it has to add is offered afterwards.
  if (useJobs.getState().jobs.some(({ lane }) => lane === 'prediction')) return;
  await until(
    ({ suggestedTurn = 0 }) => suggestedTurn >= turn,
    AbortSignal.timeout(LONGEST_WAIT_MS),
  );
}

/** Settles once nothing is left to learn, or learning has failed or gone to another tab. */
export async function whenLearnt(category: string, { signal, report }: JobControl): Promise<void> {
  const turn = lookAt(category, { isAwaited: true });
  let total = 0;
  await until(({ learntTurn = 0, pagesLeft = 0 }) => {
    total = Math.max(total, pagesLeft);
    if (total > 0) report({ stage: CATCHING_UP, done: total - pagesLeft, total });
    return learntTurn >= turn;
  }, signal);
  if (useLearner.getState().category === category && release)
    lookAt(category, { isAwaited: false });
  signal.throwIfAborted();
}

/** Every span that the heads think possible on a page, whatever the threshold, the surest first. */
export async function pageCandidates(category: string, pageId: string): Promise<Suggestion[]> {
  lookAt(category, {});
  const { api } = await until((state) => state.api !== undefined);
  if (!api) return [];
  const answered = new AbortController();
  const replaced = until((state) => state.api !== api, answered.signal).then(() => []);
  return Promise.race([api.possibilities(pageId), replaced]).finally(() => answered.abort());
}

/** Also ends if the signal does, or if there will be no answer. */
function until(isReached: (state: Learner) => boolean, signal?: AbortSignal): Promise<Learner> {
  const { category } = useLearner.getState();
  return new Promise((resolve) => {
    const check = (): void => {
      const state = useLearner.getState();
      const isOver = state.failure || state.category !== category || signal?.aborted;
      if (!isOver && !isReached(state)) return;
      unsubscribe();
      resolve(state);
    };
    const unsubscribe = useLearner.subscribe(check);
    signal?.addEventListener('abort', check);
    check();
  });
}

/** Each model gets a new worker, since ending one is the only way to get WASM memory back. */
export function startLearner(category: string): void {
  release?.();
  useLearner.setState({ category }, true);
  let endWorker = (): void => {};
  let workingFor: string | undefined;
  const subject = liveQuery(async () => {
    const exists = (await store.category(category)) !== undefined;
    return exists ? ((await store.db.currentModels.get(category))?.modelId ?? '') : undefined;
  }).subscribe((modelId) => {
    if (modelId === workingFor) return;
    endWorker();
    workingFor = modelId;
    if (modelId !== undefined) endWorker = startWorker(category, modelId || undefined);
  });
  const held = new Promise<void>((unlock) => {
    release = () => {
      subject.unsubscribe();
      endWorker();
      unlock();
      release = undefined;
      useLearner.setState({}, true);
    };
  });
  const own = release;
  navigator.locks
    .request(LOCK, { steal: true }, () => held)
    .catch(() => own === release && own?.());
}

/** Ends the learner, whichever tab has it. */
export function stopLearners(): Promise<void> {
  release?.();
  return navigator.locks.request(LOCK, { steal: true }, () => {});
}

function startWorker(category: string, modelId: string | undefined): () => void {
  const worker = new Worker(new URL('../../workers/learning/learner-worker.ts', import.meta.url), {
    type: 'module',
  });
  const api = wrap<LearnerApi>(worker);
  let isEnded = false;
  const end = (failure?: Message | void): void => {
    if (isEnded) return;
    isEnded = true;
    worker.terminate();
    useLearner.setState({ category, failure: failure ?? undefined }, true);
  };
  const onEvent = (event: LearnerEvent): void => {
    if ('runtime' in event || 'missing' in event) useJobs.setState(event);
    else if (!isEnded) useLearner.setState(event);
  };
  worker.onerror = (event) => end(WorkerFault.of(event).text);
  const settings = { appUrl: document.baseURI };
  void api.run({ ...settings, category, modelId, jobLocks: JOB_LOCKS }, proxy(onEvent)).then(end);
  void api.look(focus);
  useLearner.setState({ category, api }, true);
  return () => end();
}
