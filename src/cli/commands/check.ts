import { basename } from 'node:path';
import { Command } from 'commander';
import { walkFiles } from '../../formats/archive/walk.ts';
import { problemWith, type InputFile } from '../../formats/input-file.ts';
import { roleOf } from '../../formats/paths.ts';
import { streamRecords } from '../../formats/record-stream.ts';
import type { FiledRecord } from '../../formats/record.ts';
import { checkResult } from '../../jobs/check.ts';
import type { Store } from '../../jobs/store.ts';
import { choosePages } from '../../jobs/stored-corpus.ts';
import { submissionName } from '../../jobs/submission.ts';
import { withDumpOptions, type DataOptions } from '../data-options.ts';
import { DATA_HELP, isAsked, namedFile, openData, soleCategory } from '../input.ts';
import { describeProblem, print, terminalControl } from '../terminal.ts';

/** A file of records, and what its beginning says. */
interface Result {
  readonly file: InputFile;
  readonly ene?: string;
  readonly isEmpty: boolean;
}

export const checkCommand = withDumpOptions(
  new Command('check')
    .description('would this submission be accepted, and do its offsets match?')
    .argument(
      '<result>',
      'the submission: one file, or a zip with <Category>.json for each category',
    )
    .argument('<data...>', DATA_HELP)
    .option('--category <name>', 'only this category; needed if neither name nor ENE tells which'),
).action(check);

async function check(path: string, data: string[], options: DataOptions): Promise<void> {
  const asked = options.category;
  const results = await resultsIn(path);
  if (results.every(({ isEmpty }) => isEmpty)) throw new Error(`${path} has no records.`);
  const { store } = await openData(data, {
    ...options,
    wanted: (name) => isAsked(name, asked),
  });
  const isGroup = results.length > 1;
  const checked = new Set<string>();
  let faults = 0;
  const fault = (file: InputFile, cause: string): void => {
    print(`${file.path}: ${cause}`);
    faults++;
  };

  for (const result of results) {
    const { file } = result;
    const found = await categoryOf(store, result);
    const category = isGroup ? found : await soleCategory(store, asked ?? found);
    if (category === undefined) {
      if (asked === undefined) fault(file, 'DATA has no category of this name or ENE.');
      continue;
    }
    // The pages of the other categories have not been read.
    if (!isAsked(category, asked)) continue;
    if (checked.has(category)) fault(file, `This is a second file for ${category}.`);
    checked.add(category);
    if (isGroup && basename(file.path) !== submissionName(category)) {
      fault(file, `In a group, the file for ${category} is named ${submissionName(category)}.`);
    }
    if (result.isEmpty) fault(file, 'The file has no records.');
    else faults += await checkFile(store, category, file);
  }

  if (checked.size === 0 && faults === 0) throw new Error(`${path} has no file for ${asked}.`);
  for (const { name } of isGroup ? await store.categories() : []) {
    if (!checked.has(name) && (await choosePages(store, name, 'targets')).length > 0) {
      print(`Note: DATA has targets of ${name}, and ${path} has no ${submissionName(name)}.`);
    }
  }
  if (faults > 0) throw new Error(`${path} is not fit to submit. Problems: ${faults}.`);
}

/** Prints the report, and gives the number of faults. */
async function checkFile(store: Store, category: string, file: InputFile): Promise<number> {
  const report = await checkResult(store, category, streamRecords(file), terminalControl());
  const { records, pages, faults, problems, notes } = report;
  for (const problem of problems) print(describeProblem(problem));
  for (const note of notes) print(`Note: ${note.en}`);
  if (faults === 0) {
    print(
      `${file.path} is a valid submission for ${category}. Records: ${records}. Pages: ${pages}.`,
    );
  }
  return faults;
}

/** The named file, or the JSON files in it if it is an archive. */
async function resultsIn(path: string): Promise<Result[]> {
  const given = await namedFile(path);
  const refuse = (at: string, error: unknown): never => {
    throw new Error(describeProblem(problemWith(at, error)));
  };
  if (roleOf(given.path).kind !== 'archive') return [await peek(given)];
  const results: Result[] = [];
  for await (const file of walkFiles([given], refuse)) {
    if (['records', 'labels'].includes(roleOf(file.path).kind)) results.push(await peek(file));
  }
  return results;
}

async function peek(file: InputFile): Promise<Result> {
  for await (const first of streamRecords(file)) {
    return { file, ene: (first as Partial<FiledRecord>).ene, isEmpty: false };
  }
  return { file, isEmpty: true };
}

async function categoryOf(store: Store, { file, ene }: Result): Promise<string | undefined> {
  const categories = await store.categories();
  const named = categories.find(({ name }) => isAsked(submissionName(name), basename(file.path)));
  return (named ?? categories.find((category) => ene && category.ene === ene))?.name;
}
