// One epoch of full fine-tuning over the same pages. Neither side validates or saves.
import { fit } from '../../src/extract/fit.ts';
import { DEFAULT_RECIPE, scheduleFor } from '../../src/extract/recipe.ts';
import { NO_SPLIT } from '../../src/extract/split.ts';
import { openStudent } from '../../src/extract/student.ts';
import { openBert } from '../../src/jobs/open-encoder.ts';
import { withFocus } from '../../src/jobs/training/focus.ts';
import { readTrainingSet } from '../../src/jobs/training/set.ts';
import { benchControl, benchHost, ENCODERS } from '../harness.ts';
import type { Contest, Timing } from './contest.ts';
import { runReference } from './others.ts';

/** The reference takes over a minute for each. */
const PAGES = 2;
/** Steps are as long as they would be for Airport's 599 labelled pages. */
const REAL_TOKENS = 599 * 1500;

export async function referenceEpoch({ ids }: Contest): Promise<Timing> {
  return runReference('epoch', '--pages', ...ids.slice(0, PAGES));
}

/** It includes training the features and choosing the sentences, which a real run does only once. */
export async function ourEpoch({ corpus, ids }: Contest): Promise<Timing> {
  const [host, control] = [benchHost(), benchControl()];
  const recipe = { ...DEFAULT_RECIPE, depth: 'full', epochs: 1 } as const;
  const startedAt = performance.now();
  const files = await host.encoder(ENCODERS.mbert, undefined, control);
  const base = { backend: await host.runtime(), bert: await openBert(files) };
  const some = { ...corpus, trainingIds: async () => ids.slice(0, PAGES) };
  const whole = { ...(await readTrainingSet(some, files, recipe, host, control)), split: NO_SPLIT };

  const focusingAt = performance.now();
  const { examples } = (await withFocus(whole, some, files, recipe, host, control)).focus!;
  const focusing = performance.now() - focusingAt;
  const student = await openStudent(examples, corpus.attributes.length, recipe, base);
  const loadedAt = performance.now() - focusing;
  const schedule = scheduleFor(recipe, REAL_TOKENS, base.bert.config);
  await fit(student, examples, schedule, { ...control, report() {} });
  const secondsPerPage = (performance.now() - loadedAt) / 1000 / PAGES;
  await student.trunk!.release();
  const peakMemoryBytes = 1024 * process.resourceUsage().maxRSS;
  return { secondsPerPage, loadSeconds: (loadedAt - startedAt) / 1000, peakMemoryBytes };
}
