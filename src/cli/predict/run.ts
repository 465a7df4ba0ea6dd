import { createHash } from 'node:crypto';
import { Piscina } from 'piscina';
import type { Problem } from '../../corpus/problem.ts';
import type { Progress, Sink } from './sink.ts';
import type { PageOutcome, RawPage, WorkerSetup } from './task.ts';

export interface Run {
  readonly setup: WorkerSetup;
  readonly workers: number;
  readonly sink: Sink;
  /** Whether an output is all in our hands until the end, so that `html_offset` can be taken back. */
  readonly canCorrect: boolean;
  onPage(progress: Progress, problems: readonly Problem[], dropped: readonly string[]): void;
}

/** Pages that go to a worker together, and how far the input had been read with the last. */
interface Batch extends Pick<Progress, 'taken' | 'digest'> {
  readonly pages: RawPage[];
}

/** About one real page: enough that handing it over costs little beside predicting it. */
const BATCH = { bytes: 48_000, pages: 32 };
/** Batches read ahead for each worker, so that none idles while a long page holds up the output. */
const AHEAD = 12;
/** A page makes megabytes of short-lived objects, which should die before they are moved. */
const YOUNG_GENERATION_MB = 96;

/** Predicts on worker threads, and writes the records in the order in which the pages came. */
export async function predictAll(pages: AsyncIterable<RawPage>, run: Run): Promise<Progress> {
  const pool = new Piscina<RawPage[], PageOutcome[]>({
    // The build puts it beside the command.
    filename: new URL(/* @vite-ignore */ './predict-worker.js', import.meta.url).href,
    workerData: run.setup,
    minThreads: 1,
    maxThreads: run.workers,
    idleTimeout: Infinity,
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  const progress = structuredClone(run.sink.resumed);
  /** Each settles once its batch, and so every batch before it, is written. */
  const writes: Promise<void>[] = [];
  try {
    for await (const batch of batchesOf(pages, run)) {
      const write = Promise.all([pool.run(batch.pages), writes.at(-1)]).then(([outcomes]) =>
        writeBatch(batch, outcomes, progress, run),
      );
      // Its failure is met below, in its turn.
      write.catch(() => {});
      if (writes.push(write) > AHEAD * run.workers) await writes.shift();
    }
    for (const write of writes) await write;
    return progress;
  } finally {
    // Pages in hand may end first: a thread must not be stopped inside the native runtime.
    await pool.close({ force: true });
  }
}

/** The pages that an earlier run wrote are only read, to see that they are the same. */
async function* batchesOf(
  source: AsyncIterable<RawPage>,
  { sink, setup }: Run,
): AsyncGenerator<Batch> {
  const { resumed } = sink;
  const hash = createHash('sha1');
  const digest = (): string => hash.copy().digest('hex');
  let pages: RawPage[] = [];
  let [taken, bytes] = [0, 0];
  for await (const page of source) {
    const { route, id, title, content } = page;
    const parts = 'markup' in content ? [content.source] : content.map((file) => file.bytes);
    hash.update(JSON.stringify([route, id, title, parts.map(({ length }) => length)]));
    for (const part of parts) hash.update(part);
    if (++taken === resumed.taken && digest() !== resumed.digest) throw sink.refusal!('data');
    if (taken <= resumed.taken) continue;

    for (const part of parts) bytes += part.length;
    // An encoder takes so long over a page that each goes alone.
    const isFull = setup.routes[route].precision || bytes >= BATCH.bytes;
    if (pages.push(page) < BATCH.pages && !isFull) continue;
    yield { pages, taken, digest: digest() };
    [pages, bytes] = [[], 0];
  }
  if (taken < resumed.taken) throw sink.refusal!('data');
  if (pages.length > 0) yield { pages, taken, digest: digest() };
}

async function writeBatch(
  { pages, taken, digest }: Batch,
  outcomes: readonly PageOutcome[],
  progress: Progress,
  { setup: { routes }, sink, canCorrect, onPage }: Run,
): Promise<void> {
  const texts = routes.map(() => '');
  Object.assign(progress, { taken, digest });
  for (const [nth, { records, problems, dropped }] of outcomes.entries()) {
    const { route, id } = pages[nth];
    onPage(progress, problems, dropped);
    if (!records) continue;
    if (routes[route].html && !records.hasHtml && !canCorrect) {
      throw new Error(
        `Page ${id} cannot have html_offset, which other records have, and the scorer needs it on all or none. Run again with --text-offsets, every shard alike.`,
      );
    }
    const kind = routes[route].html && records.hasHtml ? progress.withHtml : progress.withoutHtml;
    if (!kind.includes(route)) kind.push(route);
    texts[route] += records.text;
    progress.predicted++;
    progress.spans += records.count;
    progress.empty += Number(records.count === 0);
    progress.rebuilt += Number(records.isRebuilt);
  }
  await sink.write(texts, structuredClone(progress));
}
