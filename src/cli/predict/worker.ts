import { openAsBlob } from 'node:fs';
import { workerData } from 'piscina';
import { tagPage, type Tagger } from '../../extract/tagger.ts';
import { openTagger } from '../../jobs/predict.ts';
import { submissionLines } from '../../jobs/submission.ts';
import { nodeHost } from '../host.ts';
import {
  openRawPage,
  type PageOutcome,
  type RawPage,
  type Route,
  type WorkerSetup,
} from './task.ts';

const { routes, hub, device, threads } = workerData as WorkerSetup;
const control = { signal: new AbortController().signal, report: (): void => {} };
/** Each is opened by its first page. */
const taggers: Tagger[] = [];

async function open({ modelPath, manifest, precision }: Route): Promise<Tagger> {
  const model = { manifest, file: await openAsBlob(modelPath) };
  return openTagger(model, nodeHost({ hub, precision, device }, threads), control, precision);
}

async function predictPage(raw: RawPage): Promise<PageOutcome> {
  const route = routes[raw.route];
  const { page, problems, dropped } = await openRawPage(raw, route.vocabulary);
  if (!page) return { problems, dropped };
  const spans = await tagPage((taggers[raw.route] ??= await open(route)), page);
  const records = {
    text: submissionLines(page, spans, route.ene, route.html),
    count: spans.length,
    hasHtml: page.html !== undefined,
    isRebuilt: page.textFrom === 'tokens',
  };
  return { problems, dropped, records };
}

export default async function predictBatch(batch: readonly RawPage[]): Promise<PageOutcome[]> {
  const outcomes: PageOutcome[] = [];
  for (const raw of batch) outcomes.push(await predictPage(raw));
  return outcomes;
}
