import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { version } from '../../../package.json';
import { OutputPaths } from '../../formats/paths.ts';
import { countNames, ranked } from '../../jobs/dumps/counts.ts';
import { dumpNotes } from '../../jobs/dumps/notes.ts';
import { newTally } from '../../jobs/dumps/pages.ts';
import { defaultPrecision } from '../../jobs/predict.ts';
import { submissionName } from '../../jobs/submission.ts';
import { LITE } from '../../model/manifest.ts';
import type { Precision, Runtime } from '../../runtime/runtime.ts';
import { nodeHost } from '../host.ts';
import type { HostOptions } from '../options.ts';
import { isStream, openStream, prepareOutputs, statIfAny, targetOf } from '../output.ts';
import { problemLog, terminalControl, warn } from '../terminal.ts';
import { Journal, type Identity } from './journal.ts';
import { openModels, type Models } from './models.ts';
import { allHaveHtml, countPages, rawPages, type Shard } from './pages.ts';
import { predictAll } from './run.ts';
import { streamSink, type Progress, type Sink } from './sink.ts';
import { findTargets, type TargetOptions, type Targets } from './targets.ts';
import type { Route } from './task.ts';
import { planWorkers } from './workers.ts';

export interface PredictOptions extends HostOptions, TargetOptions {
  readonly model: readonly string[];
  readonly out?: string;
  readonly shard?: Shard;
  readonly workers?: number;
  readonly textOffsets?: boolean;
  readonly restart?: boolean;
}

const PREDICTING = { en: 'Predicting', ja: '予測しています' };

export async function predict(data: string[], options: PredictOptions): Promise<void> {
  const { shard = { index: 0, count: 1 } } = options;
  const [control, log, tally] = [terminalControl(), problemLog(), newTally()];
  const models = await openModels(options.model);
  if (models.isGroup && !options.out) {
    throw new Error('Several models write a file each. Name a folder with --out.');
  }
  const targets = await findTargets(data, models, options, log.add);
  const { count, digest } = countPages(targets);
  const hasDumps = targets.dumps.length > 0;
  if (count === 0 && !hasDumps) throw noPages(targets, options);

  const places = await placeOutputs(data, models, targets, options);
  const canCorrect = places !== undefined && shard.count === 1;
  const { provider: device, precision: fastest = 'int8' } = await workingGpu(targets, options);
  const routes = await routesOf(targets, options, fastest, canCorrect);
  const total = hasDumps ? 0 : Math.ceil((count - shard.index) / shard.count);
  const { workers, threads } = await planWorkers(
    routes,
    hasDumps ? Infinity : total,
    options.workers ?? (device && 1),
    nodeHost(options),
    control,
  );
  const precisions = [...new Set(routes.flatMap((route) => route.precision ?? []))].join(' and ');
  if (precisions) {
    warn(`Backend: ${device ?? 'native'}, ${precisions}, ${workers} × ${threads} threads.`);
  }

  if (places && options.restart) await rm(places.journal, { recursive: true, force: true });
  const sink: Sink = places
    ? await Journal.open(
        places.journal,
        places.outputs,
        identityOf(targets, routes, digest, options),
      )
    : streamSink(options.out ? openStream(options.out) : process.stdout);
  if (sink.resumed.taken > 0) warn(`Resuming after ${sink.resumed.taken} pages.`);
  const progress = await predictAll(rawPages(targets, shard, tally), {
    setup: { routes, threads, device, hub: options.hub },
    workers,
    sink,
    canCorrect,
    onPage({ taken }, problems, dropped) {
      for (const problem of problems) log.add(problem);
      countNames(tally.dropped, dropped);
      control.report({ stage: PREDICTING, done: taken, total });
    },
  }).finally(() => {
    for (const problem of tally.problems) log.add(problem);
    log.end();
  });

  for (const { en } of dumpNotes([{ ...tally, dropped: ranked(tally.dropped) }])) warn(en);
  // A shard may have no share of a few pages.
  if (progress.predicted === 0 && (shard.count === 1 || count + tally.articles === 0)) {
    if (places) await rm(places.journal, { recursive: true });
    throw noPages(targets, options);
  }
  await sink.finish();
  warnOfRun(progress, tally.articles > 0);
}

/** Undefined for standard output, a pipe or a device. */
async function placeOutputs(
  data: readonly string[],
  { models, isGroup }: Models,
  { assignments, index, used }: Targets,
  { out, ids }: PredictOptions,
): Promise<{ outputs: string[]; journal: string } | undefined> {
  if (!out) return undefined;
  const found = await statIfAny(out);
  if (isGroup && found && !found.isDirectory()) {
    throw new Error(`${out} is a file. Several models write a file each, into a folder.`);
  }
  const claimed = new OutputPaths();
  const outputs = isGroup
    ? assignments.map(({ category }) => join(out, claimed.claim(submissionName(category.name))))
    : [out];
  function* inputs(): Generator<string> {
    yield* [...data, ...used, ...models.map(({ path }) => path), ...(ids ? [ids] : [])];
    yield* index.diskPaths();
  }
  await prepareOutputs(outputs, inputs());
  if (isGroup) return { outputs, journal: join(out, '.partial') };
  if (await isStream(out)) return undefined;
  const real = await targetOf(out);
  return { outputs, journal: join(dirname(real), `.${basename(real)}.partial`) };
}

/** Tried here, once, so that if it fails every worker takes the CPU and its precision. */
async function workingGpu(
  { assignments }: Targets,
  options: PredictOptions,
): Promise<Partial<Runtime>> {
  const isLite = assignments.every(({ model }) => model.manifest.encoder.name === LITE);
  if (isLite || (options.device ?? 'cpu') === 'cpu') return {};
  return nodeHost(options, 1).runtime();
}

async function routesOf(
  targets: Targets,
  { precision, textOffsets }: PredictOptions,
  fastest: Precision,
  canCorrect: boolean,
): Promise<Route[]> {
  const routes: Route[] = [];
  for (const assignment of targets.assignments) {
    const { category, model, vocabulary } = assignment;
    const { manifest } = model;
    const isLite = manifest.encoder.name === LITE;
    const isExact = (precision ?? defaultPrecision(manifest)) === 'fp32';
    routes.push({
      modelPath: model.path,
      manifest,
      precision: isLite ? undefined : isExact ? 'fp32' : fastest,
      ene: category.ene ?? manifest.ene,
      vocabulary,
      html: !textOffsets && (await allHaveHtml(targets, assignment, !canCorrect)),
    });
  }
  return routes;
}

/** Whatever decides the records. `--text-offsets` is left out: it can be applied afterwards. */
function identityOf(
  { assignments, dumps, filter }: Targets,
  routes: readonly Route[],
  digest: string,
  { shard, pages }: PredictOptions,
): Identity {
  return {
    model: assignments.map(({ model }) => model.checksum).join(),
    options: JSON.stringify([
      version,
      shard,
      pages,
      filter,
      routes.map((route) => route.precision),
    ]),
    data: [digest, ...dumps.map(({ file }) => file.blob.size)].join(),
  };
}

function noPages({ assignments, dumps }: Targets, { pages }: PredictOptions): Error {
  const names = assignments.map(({ category }) => category.name).join(', ');
  const hasLabelled = pages === 'targets' && assignments.some(({ labelled }) => labelled.size > 0);
  const hint = hasLabelled && dumps.length === 0 ? ' Use --pages all for the labelled ones.' : '';
  return new Error(`${names} has no pages to predict.${hint}`);
}

function warnOfRun({ predicted, empty, spans, rebuilt }: Progress, fromDump: boolean): void {
  warn(`Pages: ${predicted}, of which empty: ${empty}. Spans: ${spans}.`);
  if (rebuilt > 0) {
    warn(
      'Some pages have only tokens. Offsets are exact; quoted text is rebuilt until the plain files are added.',
    );
  }
  if (fromDump) warn('Offsets into text made from a dump do not fit SHINRA’s leaderboard.');
}
