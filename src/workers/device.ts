/** Chooses between the GPU and the CPU by a short trial, which is kept for this device. */
import { readingSpeed } from '../model/backend-trial.ts';
import { chooseRuntime, type RuntimeChoice } from '../model/choose-runtime.ts';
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
  if (candidates.length === 1) return chooseRuntime(candidates);
  const kept = await browserCache.get(TRIAL);
  const speeds: BackendSpeed[] = kept ? JSON.parse(await kept.text()) : await measureBackends();
  // One that failed its check is tried first again, so that the user is told, or it has recovered.
  const speedOf = (candidate: BackendCandidate): number =>
    speeds.find(({ name }) => name === candidate.name)?.tokensPerSecond ?? Number.MAX_VALUE;
  return chooseRuntime(candidates.toSorted((a, b) => speedOf(b) - speedOf(a)));
}

/** Those that pass the known-answer check, the fastest first. */
export async function measureBackends(): Promise<BackendSpeed[]> {
  const speeds: BackendSpeed[] = [];
  for (const candidate of await backendCandidates()) {
    try {
      const { runtime } = await chooseRuntime([candidate]);
      const { name, precision, threads } = runtime;
      speeds.push({ name, precision, threads, tokensPerSecond: await readingSpeed(runtime) });
    } catch {
      // `chooseFastest` meets the same failure, and reports it.
    }
  }
  await browserCache.put(TRIAL, new Blob([JSON.stringify(speeds)]));
  return speeds.sort((a, b) => b.tokensPerSecond - a.tokensPerSecond);
}
