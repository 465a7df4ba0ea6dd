import { stat } from 'node:fs/promises';
import { sole } from '../corpus/lists.ts';
import type { InputFile } from '../formats/input-file.ts';
import { dumpNotes } from '../jobs/dumps/notes.ts';
import { runImport } from '../jobs/import/import.ts';
import { planImport } from '../jobs/import/plan.ts';
import type { ImportReport, ImportRequest } from '../jobs/import/report.ts';
import { UNSORTED, type Store } from '../jobs/store.ts';
import { dumpFilter, type DataOptions } from './data-options.ts';
import { DiskFile, diskFiles } from './disk-files.ts';
import { FileStore } from './file-store.ts';
import { terminalControl, warn, warnProblems } from './terminal.ts';

export const DATA_HELP =
  'folders, files or archives in any of SHINRA’s layouts, or Wikipedia dumps';

/** One file that the user named. */
export async function namedFile(path: string): Promise<InputFile> {
  if ((await stat(path)).isDirectory()) throw new Error(`${path} is a folder. Name a file.`);
  return new DiskFile(path);
}

export async function listFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for await (const file of diskFiles(paths)) files.push(file);
  return files;
}

export interface Data {
  readonly store: Store;
  /** What no output may overwrite. An earlier result that lies in a DATA folder is not among them. */
  readonly inputs: readonly string[];
}

/** Runs the app's import over DATA, and tells what did not load. Results load only if asked for. */
export async function openData(
  paths: readonly string[],
  request: DataOptions & Pick<ImportRequest, 'wanted'> & { readonly withResults?: boolean },
): Promise<Data> {
  const { category: asked, wanted, withResults } = request;
  const [store, control] = [new FileStore(), terminalControl()];
  const files = diskFiles(paths);
  const results = withResults ? undefined : 'skip';
  const plan = await planImport(store, { files, category: asked, wanted, results }, control);
  const filter = await dumpFilter(request, plan.dumps.length);
  const names = plan.batches.map(({ name }) => name).filter((name) => isAsked(name, asked));
  const category = sole(names) ?? asked ?? UNSORTED;
  // A dump's articles have no labels.
  const dump = wanted?.(category, false) === false ? undefined : { category, filter };
  const report = await runImport(store, plan, { dump }, control);

  warnOfImport(report, paths);
  for (const { name, awaitedPages, awaitingVocabulary } of report.categories) {
    warnOfTokens(name, awaitingVocabulary);
    if (awaitedPages > 0) {
      warn(
        `${name}: pages that have labels, but not the file that they point into: ${awaitedPages}.`,
      );
    }
  }
  for (const { name, awaitedPages } of report.results) {
    if (awaitedPages > 0)
      warn(`${name}: pages that have records, but are not in DATA: ${awaitedPages}.`);
  }
  for (const { en } of dumpNotes(report.dumps)) warn(en);
  const pages = plan.survey.pages
    .map(({ file }) => file)
    .filter((file) => file instanceof DiskFile);
  const named = request.ids === undefined ? paths : [...paths, request.ids];
  return { store, inputs: [...named, ...plan.used, ...pages.map(({ path }) => path)] };
}

/** Its problems, and the files that the user named and that are of no use. */
export function warnOfImport(
  { problems, dumps, ignored }: ImportReport,
  paths: readonly string[],
): void {
  warnProblems([...problems, ...dumps.flatMap((dump) => dump.problems)]);
  const unused = new Set(ignored);
  for (const path of paths.filter((named) => unused.has(new DiskFile(named).path))) {
    const cause = /\.(?:jsonl?|ndjson)$/i.test(path)
      ? 'only a file named <Category>_dist.json counts as labels, and results are of no use here'
      : 'a page is named <page id>.html or <page id>.txt';
    warn(`${path}: Not loaded: ${cause}.`);
  }
}

export function warnOfTokens(category: string, files: number): void {
  if (files > 0) warn(`${category}: token files that cannot be read without vocab.txt: ${files}.`);
}

/** The category that `--category` names, or all of them. Never none. */
export async function categoriesOf(store: Store, asked: string | undefined): Promise<string[]> {
  const names = (await store.categories()).map(({ name }) => name);
  const chosen = names.filter((name) => isAsked(name, asked));
  if (chosen.length > 0) return chosen;
  throw new Error(`DATA has no pages or labels${asked ? ` of the category ${asked}` : ''}.`);
}

export async function soleCategory(store: Store, asked: string | undefined): Promise<string> {
  const names = (await categoriesOf(store, asked)).filter(
    (name, _, all) => name !== UNSORTED || all.length === 1,
  );
  if (names.length === 1) return names[0];
  throw new Error(`DATA has several categories: ${names.join(', ')}. Choose one with --category.`);
}

export function isAsked(category: string, asked: string | undefined): boolean {
  return asked === undefined || category.toLowerCase() === asked.toLowerCase();
}
