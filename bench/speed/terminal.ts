import { join } from 'node:path';
import { nodeHost } from '../../src/cli/host.ts';
import { openData } from '../../src/cli/input.ts';
import { tagPage } from '../../src/extract/tagger.ts';
import { openTagger } from '../../src/jobs/predict.ts';
import { openCorpus } from '../../src/jobs/stored-corpus.ts';
import { submissionLines } from '../../src/jobs/submission.ts';
import { Session } from '../../src/runtime/session.ts';
import { runCommand } from '../command.ts';
import { benchControl } from '../harness.ts';
import { median } from '../peers.ts';
import { categoryOf, modelAt, modelPath, writePages } from './contest.ts';
import type { Contest, Kind, Timing } from './contest.ts';

/** Enough that the pages take longer than loading the model does. */
const COPIES = { base: 24, fast: 60 };

/** The built command's whole run, less that of a run with the warm-up page alone. */
export async function inTerminal(
  contest: Contest,
  kind: Kind,
  ...flags: string[]
): Promise<Timing> {
  const predict = (id: string, copies: number): ReturnType<typeof runCommand> => {
    const [model, out] = [modelPath(contest, kind, id), join(contest.folder, 'result.json')];
    return runCommand([
      'predict',
      writePages(contest, id, copies),
      '--model',
      model,
      '--out',
      out,
      ...flags,
    ]);
  };
  const [empty, full] = [[] as number[], [] as Awaited<ReturnType<typeof predict>>[]];
  for (const [nth, id] of contest.ids.entries()) {
    if (nth % 2 === 0) empty.push((await predict(id, 0)).seconds);
    full.push(await predict(id, COPIES[kind]));
  }
  const loadSeconds = median(empty);
  const seconds = full.reduce((sum, run) => sum + run.seconds - loadSeconds, 0);
  return {
    secondsPerPage: seconds / (full.length * COPIES[kind]),
    loadSeconds,
    peakMemoryBytes: Math.max(...full.map((run) => run.peakMemoryBytes)),
  };
}

/**
 * The share of BERT-base's time, from a file to its records, in which no graph is running. The graph
 * has one thread, as in each of the command's workers.
 */
export async function shareOutsideModel(contest: Contest): Promise<number> {
  const [host, control] = [nodeHost({ precision: 'int8' }, 1), benchControl()];
  const spent = { graphs: 0, all: 0 };
  const { run } = Session.prototype;
  for (const id of contest.ids) {
    const tagger = await openTagger(await modelAt(modelPath(contest, 'base', id)), host, control);
    const { store } = await openData([writePages(contest, id, COPIES.base)], {});
    const corpus = await openCorpus(store, categoryOf(id));
    await tagPage(tagger, await corpus.page('1'));
    Session.prototype.run = async function (feeds) {
      const startedAt = performance.now();
      return run.call(this, feeds).finally(() => (spent.graphs += performance.now() - startedAt));
    };
    const startedAt = performance.now();
    for (let copy = 0; copy < COPIES.base; copy++) {
      const page = await corpus.page(String(copy + 2));
      submissionLines(page, await tagPage(tagger, page), undefined, true);
    }
    spent.all += performance.now() - startedAt;
    Session.prototype.run = run;
    await tagger.encoder?.release();
  }
  return 1 - spent.graphs / spent.all;
}
