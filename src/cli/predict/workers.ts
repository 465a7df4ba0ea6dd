import { openAsBlob } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Host, JobControl } from '../../jobs/job.ts';
import { unpackModel } from '../../model/model-file.ts';
import type { Route } from './task.ts';

/** A worker's own heap, and a feature table at its largest. */
const [WORKER_BYTES, TABLE_BYTES] = [200e6, 80e6];
/** While its graph is built, an encoder takes up to this many times its files. */
const ENCODER_FACTOR = 2;
/** Fewer pages than this do not repay the loading of another encoder. */
const PAGES_FOR_AN_ENCODER = 8;

/**
 * One worker for each core, or as many as fit in memory, whose encoders then share the other
 * cores. It also downloads the encoders, so that no two workers do.
 */
export async function planWorkers(
  routes: readonly Route[],
  pages: number,
  asked: number | undefined,
  host: Host,
  control: JobControl,
): Promise<{ workers: number; threads: number }> {
  let bytes = WORKER_BYTES;
  for (const { modelPath, manifest } of routes) {
    const { name, revision } = manifest.encoder;
    const encoder = revision
      ? await host.encoder(name, revision, control)
      : (await unpackModel({ manifest, file: await openAsBlob(modelPath) })).encoder;
    bytes += TABLE_BYTES;
    for (const { size } of encoder?.files.values() ?? []) bytes += ENCODER_FACTOR * size;
  }
  if (asked) return { workers: asked, threads: 1 };
  const cores = availableParallelism();
  const useful = routes.some(({ precision }) => precision) ? pages / PAGES_FOR_AN_ENCODER : pages;
  const workers = Math.max(Math.floor(Math.min(cores, useful, host.memoryBytes / bytes)), 1);
  return { workers, threads: Math.floor(cores / workers) };
}
