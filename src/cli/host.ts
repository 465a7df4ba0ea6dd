import { openAsBlob } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import envPaths from 'env-paths';
import type { Host } from '../jobs/job.ts';
import { chooseRuntime } from '../model/choose-runtime.ts';
import { fetchEncoder } from '../model/hub.ts';
import type { BackendCandidate, Runtime } from '../runtime/runtime.ts';
import { DICTIONARY } from '../tokenize/dictionary-files.ts';
import { diskCache } from './disk-cache.ts';
import type { HostOptions } from './options.ts';
import { warn } from './terminal.ts';

/** With `workerThreads` it serves one of `predict`'s workers, which leaves the talking to its parent. */
export function nodeHost(
  { hub, precision, device = 'cpu' }: HostOptions,
  workerThreads?: number,
): Host {
  const native: BackendCandidate = {
    name: 'native',
    load: async () => ({
      name: 'native',
      threads: workerThreads ?? availableParallelism(),
      ort: await import('onnxruntime-node'),
    }),
  };
  const cache = diskCache(
    process.env.SHINRA_CACHE || envPaths('shinra-studio', { suffix: '' }).cache,
  );
  let runtime: Promise<Runtime> | undefined;

  async function start(): Promise<Runtime> {
    const gpu: BackendCandidate[] =
      device === 'cpu'
        ? []
        : [{ ...native, load: async () => ({ ...(await native.load()), provider: device }) }];
    const { runtime: chosen, dropped } = await chooseRuntime([...gpu, native], precision);
    for (const { cause } of dropped) warn(`The ${device} backend was dropped: ${cause}`);
    if (!workerThreads) {
      warn(
        `Backend: ${chosen.provider ?? 'native'}, ${chosen.precision}, ${chosen.threads} threads.`,
      );
    }
    return chosen;
  }

  return {
    cache,
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
    runtime: () => (runtime ??= start()),
    encoder(name, revision, { signal, report }) {
      const stage = { en: `Downloading ${name} (MB)`, ja: `${name} をダウンロードしています (MB)` };
      const onProgress = (done: number, total: number): void =>
        report({ stage, done: Math.round(done / 1e6), total: Math.round(total / 1e6) });
      return fetchEncoder(name, { revision, hubUrl: hub || undefined, cache, signal, onProgress });
    },
    dictionaryFile(name) {
      // The package exports only its code, which lies one folder down.
      const code = import.meta.resolve(DICTIONARY.package);
      return openAsBlob(new URL(`../${DICTIONARY.folder}/${name}`, code));
    },
  };
}
