/** Everything that the app runs off the main thread: the shared jobs, joined to the database. */
import type { Page } from '../corpus/page.ts';
import { UserError, type Problem } from '../corpus/problem.ts';
import { tagPage } from '../extract/tagger.ts';
import { problemWith, type InputFile } from '../formats/input-file.ts';
import { formatRecord } from '../formats/record-writer.ts';
import type { ImportReport, ImportRequest } from '../jobs/import-report.ts';
import { importFiles } from '../jobs/import.ts';
import type { Host, JobControl } from '../jobs/job.ts';
import { openTagger, predictPages } from '../jobs/predict.ts';
import { scoreFiles, type ResultScores } from '../jobs/score.ts';
import { openCorpus, pageIds } from '../jobs/stored-corpus.ts';
import {
  planSubmission,
  writeSubmission,
  type SubmissionPlan,
  type SubmissionRequest,
} from '../jobs/submission.ts';
import { trainModel } from '../jobs/train.ts';
import { encoderFromFolder } from '../model/encoder-files.ts';
import { LITE, type Manifest } from '../model/manifest.ts';
import { openModel, type Model } from '../model/model-file.ts';
import type { DatabaseStore } from '../storage/database-store.ts';
import { fetchAppFile } from './host.ts';

export interface TaskContext {
  readonly store: DatabaseStore;
  readonly host: Host;
  readonly control: JobControl;
  readonly appUrl: string;
}

export interface EncoderFolder {
  readonly name: string;
  readonly files: ReadonlyMap<string, Blob>;
}

export interface TrainRequest {
  readonly category: string;
  /** `lite`, a name on the hub, or a folder. */
  readonly encoder: string | EncoderFolder;
}

export interface ModelImport {
  readonly manifests: readonly Manifest[];
  readonly problems: readonly Problem[];
}

const PREDICTING = { en: 'Predicting pages', ja: 'ページを予測しています' };
/** A submission is handed to the browser in pieces of this length, which it may keep on disk. */
const PIECE_LENGTH = 1 << 22;

export function importData(
  request: ImportRequest,
  { store, control }: TaskContext,
): Promise<ImportReport> {
  return importFiles(store, request, control);
}

/** Each model becomes the current one of the category that it was trained for. */
export async function importModels(
  files: readonly File[],
  { store }: TaskContext,
): Promise<ModelImport> {
  const manifests: Manifest[] = [];
  const problems: Problem[] = [];
  for (const file of files) {
    try {
      const model = await openModel(file);
      const { category: name, ene, attributes } = model.manifest;
      const known = await store.category(name);
      const added = attributes.filter((name) => !known?.attributes.some((a) => a.name === name));
      await store.putCategory({
        ...known,
        name,
        ene: known?.ene ?? ene,
        attributes: [...(known?.attributes ?? []), ...added.map((name) => ({ name }))],
      });
      await store.putCurrentModel(name, model);
      manifests.push(model.manifest);
    } catch (error) {
      problems.push(problemWith(file.name, error));
    }
  }
  return { manifests, problems };
}

export async function train(
  { category, encoder: choice }: TrainRequest,
  { store, host, control }: TaskContext,
): Promise<Manifest> {
  const encoder =
    typeof choice === 'string' ? choice : await encoderFromFolder(choice.name, choice.files);
  const model = await trainModel(await openCorpus(store, category), { encoder }, host, control);
  control.signal.throwIfAborted();
  await store.putCurrentModel(category, model);
  return model.manifest;
}

/** Stores each page's suggestions as they come, so that a second run goes on where this stopped. */
export async function predictTargets(
  category: string,
  { store, host, control }: TaskContext,
): Promise<number> {
  const model = await requireModel(store, category);
  const modelId = model.manifest.id;
  const wanted = await pageIds(store, category, 'targets');
  const predicted = new Set(await store.predictedIds(category, modelId));
  const left = wanted.filter((id) => !predicted.has(id));
  if (left.length === 0) return wanted.length;

  const corpus = await openCorpus(store, category);
  let done = wanted.length - left.length;
  const report = (): void => control.report({ stage: PREDICTING, done, total: wanted.length });
  async function* pages(): AsyncGenerator<Page> {
    report();
    for (const id of left) yield corpus.page(id);
  }
  for await (const { page, suggestions } of predictPages(model, pages(), host, control)) {
    await store.putSuggestions(category, modelId, page.id, suggestions);
    done++;
    report();
  }
  return wanted.length;
}

/** Loading a BERT takes far longer than one page, so it stays open for as long as its worker. */
let opened: { modelId: string; tagger: Awaited<ReturnType<typeof openTagger>> } | undefined;

export async function predictPage(
  { category, pageId }: { readonly category: string; readonly pageId: string },
  { store, host, control }: TaskContext,
): Promise<void> {
  const model = await requireModel(store, category);
  const modelId = model.manifest.id;
  if (opened?.modelId !== modelId) {
    await opened?.tagger.encoder?.release();
    opened = { modelId, tagger: await openTagger(model, host, control) };
  }
  control.report({ stage: PREDICTING, done: 0, total: 0 });
  const page = await (await openCorpus(store, category)).page(pageId);
  const suggestions = await tagPage(opened.tagger, page, control.signal);
  await store.putSuggestions(category, modelId, pageId, suggestions);
}

async function requireModel(store: DatabaseStore, category: string): Promise<Model> {
  const model = await store.currentModel(category);
  if (model) return model;
  throw new UserError({
    en: `${category} has no model yet. Train one first.`,
    ja: `${category} にはまだモデルがありません。先に学習してください。`,
  });
}

/** Imports the sample, trains `lite` on it and predicts its targets. Gives the page to show. */
export async function prepareSample(
  _: undefined,
  context: TaskContext,
): Promise<{ category: string; pageId: string }> {
  const { store, appUrl } = context;
  const index = await fetchAppFile('sample/index.json', appUrl);
  const files = await Promise.all(
    (JSON.parse(await index.text()) as string[]).map(async (path) => ({
      path,
      blob: await fetchAppFile(`sample/${path}`, appUrl),
    })),
  );
  await importData({ files, sample: true }, context);
  const category = (await store.categories()).find(({ sample }) => sample)!.name;
  if (!(await store.currentModel(category))) await train({ category, encoder: LITE }, context);
  await predictTargets(category, context);
  return { category, pageId: (await pageIds(store, category, 'targets'))[0] };
}

export function countSubmission(
  request: SubmissionRequest,
  { store, control }: TaskContext,
): Promise<SubmissionPlan> {
  return planSubmission(store, request, control);
}

export async function exportSubmission(
  request: SubmissionRequest,
  { store, control }: TaskContext,
): Promise<Blob> {
  const pieces: Blob[] = [];
  let text = '';
  for await (const lines of writeSubmission(store, request, control)) {
    text += lines;
    if (text.length < PIECE_LENGTH) continue;
    pieces.push(new Blob([text]));
    text = '';
  }
  return new Blob([...pieces, text], { type: 'application/json' });
}

/** With no answers file, the category's labels are the answers, as they were imported. */
export async function score(
  request: { readonly category: string; readonly result: File; readonly answers?: File },
  { store }: TaskContext,
): Promise<ResultScores> {
  const input = (blob: File): InputFile => ({ path: blob.name, blob });
  const answers = request.answers ?? (await labelsAsFile(store, request.category));
  return scoreFiles(input(answers), input(request.result));
}

async function labelsAsFile(store: DatabaseStore, category: string): Promise<File> {
  const pages: string[] = [];
  for (const id of await store.labelledIds(category)) {
    pages.push((await store.labels(category, id))!.records.map(formatRecord).join(''));
  }
  return new File(pages, `${category}_dist.json`);
}
