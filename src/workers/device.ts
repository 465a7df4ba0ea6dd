/** Chooses between the GPU and the CPU by a short trial, which is kept for this device. */
import { readingSpeed } from '../model/backend-trial.ts';
import { chooseRuntime, tryBackend, type RuntimeChoice } from '../model/choose-runtime.ts';
import type { BackendCandidate, Runtime } from '../runtime/runtime.ts';
import { browserCache } from '../storage/blob-cache.ts';
import { backendCandidates } from './backends.ts';

export interface BackendSpeed extends Omit<Runtime, 'ort'> {
  /** Of BERT-base. */
  readonly tokensPerSecond: number;
}

const TRIAL = 'device/trial';

export async function chooseFastest(): Promise<RuntimeChoice> {
  const candidates = await backendCandidates();
  const kept = await browserCache.get(TRIAL);
  if (kept) return chooseRuntime(fastestFirst(candidates, JSON.parse(await kept.text())));
  const choice = await chooseRuntime(candidates);
  // A runtime that has failed to start hangs when it is started again, so this one gets no trial.
  if (candidates.length === 1 || choice.dropped.length > 0) return choice;
  const speeds = await measureBackends();
  return chooseRuntime(candidates.filter(({ name }) => name === speeds[0].name));
}

/** Those that pass the known-answer check, the fastest first. */
export async function measureBackends(): Promise<BackendSpeed[]> {
  const speeds: BackendSpeed[] = [];
  for (const candidate of await backendCandidates()) {
    const runtime = await tryBackend(candidate).catch(() => undefined);
    if (!runtime) continue;
    const { name, precision, threads } = runtime;
    speeds.push({ name, precision, threads, tokensPerSecond: await readingSpeed(runtime) });
  }
  await browserCache.put(TRIAL, new Blob([JSON.stringify(speeds)]));
  return speeds.sort((a, b) => b.tokensPerSecond - a.tokensPerSecond);
}

/** One that failed in the trial comes first again, so that it can recover, or the user is told. */
function fastestFirst(
  candidates: readonly BackendCandidate[],
  speeds: readonly BackendSpeed[],
): BackendCandidate[] {
  const speedOf = (candidate: BackendCandidate): number =>
    speeds.find(({ name }) => name === candidate.name)?.tokensPerSecond ?? Number.MAX_VALUE;
  return candidates.toSorted((a, b) => speedOf(b) - speedOf(a));
}
