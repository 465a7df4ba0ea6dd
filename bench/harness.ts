import { nodeHost } from '../src/cli/host.ts';
import { namedFile, openData, soleCategory } from '../src/cli/input.ts';
import type { HostOptions } from '../src/cli/options.ts';
import { openPage, type Page } from '../src/corpus/page.ts';
import type { Span } from '../src/corpus/span.ts';
import { f1Intervals } from '../src/extract/bootstrap.ts';
import { countPage, scoreCounts, type PageResult } from '../src/extract/score.ts';
import { readRecordFile } from '../src/formats/record-reader.ts';
import type { Corpus } from '../src/jobs/corpus.ts';
import type { Host, JobControl } from '../src/jobs/job.ts';
import { predictPages } from '../src/jobs/predict.ts';
import { openCorpus } from '../src/jobs/stored-corpus.ts';
import { trainModel, type TrainRequest } from '../src/jobs/training/train.ts';
import type { Model } from '../src/model/model-file.ts';
import { hashText, seededRandom, shuffled } from '../src/model/random.ts';
import type { Precision } from '../src/runtime/runtime.ts';
import { realData } from '../tests/support/real-data.ts';

const PADDED = 'leads-padded';

export const ENCODERS: Record<string, string> = {
  mbert: 'google-bert/bert-base-multilingual-cased',
  minilm: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
};

/** `lite`, a short name above or a hub name. `minilm:6` keeps only the first six layers. */
export async function benchEncoder(given: string, host: Host): Promise<TrainRequest['encoder']> {
  const [short, layers] = given.split(':');
  const name = ENCODERS[short] ?? short;
  if (!layers) return name;
  const { files } = await host.encoder(name, undefined, benchControl());
  const config = {
    ...JSON.parse(await files.get('config.json')!.text()),
    num_hidden_layers: Number(layers),
  };
  return {
    name: given,
    files: new Map(files).set('config.json', new Blob([JSON.stringify(config)])),
  };
}

/** `SHINRA_DEVICE` is as `--device`. `SHINRA_THREADS` lets two long runs share a machine. */
export function benchHost(precision: Precision = 'int8'): Host {
  const host = nodeHost({ precision, device: process.env.SHINRA_DEVICE as HostOptions['device'] });
  const threads = Number(process.env.SHINRA_THREADS);
  return threads
    ? { ...host, runtime: async () => ({ ...(await host.runtime()), threads }) }
    : host;
}

/** With `SHINRA_VERBOSE`, prints the learning curve. */
export function benchControl(): JobControl {
  let printed: unknown;
  return {
    signal: new AbortController().signal,
    report({ curve, total }) {
      const point = curve?.at(-1);
      if (!point || point === printed || !process.env.SHINRA_VERBOSE) return;
      printed = point;
      console.error(
        `epoch ${point.epoch.toFixed(2)}/${total}: loss ${point.loss.toFixed(4)}, F1 ${point.f1?.toFixed(3) ?? '-'}`,
      );
    },
  };
}

export async function openRealCorpus(name: string): Promise<Corpus> {
  if (name === PADDED) return paddedLeads();
  const { store } = await openData([realData(name)], {});
  return openCorpus(store, await soleCategory(store, undefined));
}

/** Values as sparse as in whole articles: each lead is followed by pages of unrelated sentences. */
async function paddedLeads(): Promise<Corpus> {
  const [leads, others] = [await openRealCorpus('leads'), await openRealCorpus('entities')];
  const fillers = await others.trainingIds();
  const page = async (id: string): Promise<Page> => {
    const { text, title } = await leads.page(id);
    const drawn = shuffled(fillers, seededRandom(hashText(id))).slice(0, 2);
    const more = await Promise.all(drawn.map((filler) => others.page(filler)));
    const plain = [text.source, ...more.map((one) => one.text.source.replace(/.*\n/, ''))];
    return openPage(id, { plain: plain.join('\n') }, title);
  };
  return { ...leads, page };
}

/** What a model trains on, and the pages with their answers that it is then scored on. */
export interface Fold {
  readonly corpus: Corpus;
  readonly pages: readonly { readonly page: Page; readonly answers: readonly Span[] }[];
}

/**
 * Airport leaves one page out at a time. The others use their answer files, or with `dev` a sixth
 * of their labelled pages: choices are made on that, never on the answers.
 */
export async function foldsOf(name: string, dev = false): Promise<Fold[]> {
  const corpus = await openRealCorpus(name);
  const ids = await corpus.trainingIds();
  const without = async (left: string[]): Promise<Fold> => ({
    corpus: { ...corpus, trainingIds: async () => ids.filter((id) => !left.includes(id)) },
    pages: await Promise.all(
      left.map(async (id) => ({
        page: await corpus.page(id),
        answers: (await corpus.knowledge(id)).spans,
      })),
    ),
  });
  if (name.startsWith('airport')) return Promise.all(ids.map((id) => without([id])));
  if (dev) return [await without(ids.filter((_, index) => index % 6 === 0))];
  const answers = await readAnswers(realData(`${name === PADDED ? 'leads' : name}-answers.json`));
  const pages = [...answers].map(async ([id, spans]) => ({
    page: await corpus.page(id),
    answers: spans,
  }));
  return [{ corpus, pages: await Promise.all(pages) }];
}

/** Trains on each fold's corpus and predicts its pages. */
export async function crossValidate(
  folds: readonly Fold[],
  request: TrainRequest,
  host: Host,
  control: JobControl,
  onModel?: (model: Model, fold: Fold) => Promise<unknown>,
): Promise<PageResult[]> {
  const results: PageResult[] = [];
  for (const fold of folds) {
    const model = await trainModel(fold.corpus, request, host, control);
    await onModel?.(model, fold);
    results.push(...(await predictFold(model, fold, host)));
  }
  return results;
}

export async function predictFold(model: Model, fold: Fold, host: Host): Promise<PageResult[]> {
  const answers = new Map(fold.pages.map(({ page, answers }) => [page, answers]));
  const predictions = predictPages(model, answers.keys(), host, benchControl());
  const results: PageResult[] = [];
  for await (const { page, suggestions } of predictions) {
    results.push({ answers: answers.get(page)!, predicted: suggestions });
  }
  return results;
}

async function readAnswers(path: string): Promise<Map<string, Span[]>> {
  const { records } = await readRecordFile(await namedFile(path));
  const spans = new Map<string, Span[]>();
  for (const { pageId, attribute, textOffset } of records) {
    spans.set(pageId, [...(spans.get(pageId) ?? []), { attribute, ...textOffset! }]);
  }
  return spans;
}

export function printRow(label: string, results: readonly PageResult[]): void {
  const counts = results.map(countPage);
  const { micro, macro } = scoreCounts(counts);
  const [low, high] = f1Intervals(counts).micro;
  const figures = [micro.precision, micro.recall, micro.f1, low, high, macro.f1].map((f) =>
    f.toFixed(3),
  );
  const [precision, recall, f1, from, to, macroF1] = figures;
  console.log(
    `${label} | P ${precision} | R ${recall} | micro-F1 ${f1} (${from} to ${to}) | macro-F1 ${macroF1}`,
  );
}
