import { append, sole } from '../../corpus/lists.ts';
import type { Range } from '../../corpus/offsets.ts';
import type { Problem } from '../../corpus/problem.ts';
import type { DumpFilter } from '../../formats/dump/filter.ts';
import type { InputFile } from '../../formats/input-file.ts';
import { roleOf } from '../../formats/paths.ts';
import { runImport } from '../../jobs/import/import.ts';
import { planImport, type ImportPlan } from '../../jobs/import/plan.ts';
import type { ImportRequest } from '../../jobs/import/report.ts';
import { chooseVocabulary, isForeign } from '../../jobs/import/vocabulary.ts';
import { UNSORTED, type Category, type Store } from '../../jobs/store.ts';
import { dumpFilter, type DataOptions } from '../data-options.ts';
import { diskFiles } from '../disk-files.ts';
import { FileStore } from '../file-store.ts';
import { isAsked, warnOfImport, warnOfTokens } from '../input.ts';
import { terminalControl, warn } from '../terminal.ts';
import { matchModels, type Models, type NamedModel } from './models.ts';
import { PageIndex, type IndexedPage } from './page-index.ts';

export interface TargetOptions extends DataOptions {
  readonly pages: 'targets' | 'all';
}

/** One category that has a model. */
export interface Assignment {
  readonly category: Category;
  readonly model: NamedModel;
  readonly vocabulary?: readonly string[];
  /** The labelled pages, with the titles in their records. */
  readonly labelled: ReadonlyMap<string, string | undefined>;
  /** The index's rows of the pages to predict, sorted. */
  readonly rows: readonly number[];
  /** Whether a dump's article belongs here. */
  takesArticle(id: string): boolean;
}

/** What is to be predicted, as far as names tell. No page has been parsed. */
export interface Targets {
  readonly index: PageIndex;
  readonly assignments: readonly Assignment[];
  readonly dumps: ImportPlan['dumps'];
  readonly filter: DumpFilter;
  /** The files other than pages that are read. */
  readonly used: readonly string[];
}

export async function findTargets(
  paths: readonly string[],
  models: Models,
  options: TargetOptions,
  onProblem: (problem: Problem) => void,
): Promise<Targets> {
  const [store, control, index] = [new FileStore(), terminalControl(), new PageIndex(onProblem)];
  const asked = options.category;
  const home = asked ?? sole(models.models.map(({ manifest }) => manifest.category));
  // So that a target list's ENE ids, and folders, find the models' categories.
  for (const { manifest } of models.models) {
    const { category: name, ene } = manifest;
    if (name !== UNSORTED) await store.putCategory({ name, ene, attributes: [] });
  }
  const archives = new Map<string, Range<number>>();
  async function* files(): AsyncGenerator<InputFile> {
    for await (const file of diskFiles(paths)) {
      const start = index.size;
      yield file;
      if (roleOf(file.path).kind === 'archive') archives.set(file.path, { start, end: index.size });
    }
  }
  const request: ImportRequest = {
    files: files(),
    category: home,
    results: 'skip',
    wanted: (category) => isAsked(category, asked),
    async onPageFile(file, role) {
      if (!role.category || isAsked(role.category, asked)) await index.add(file, role);
    },
  };
  const plan = await planImport(store, request, control);
  const filter = await dumpFilter(options, plan.dumps.length);
  warnOfImport(await runImport(store, plan, {}, control), paths);

  const found = new Set(plan.batches.map(({ name }) => name));
  const categories = (await store.categories()).filter(({ name }) => found.has(name));
  const hasList = plan.references.targets !== undefined;
  if (plan.dumps.length > 0 && !hasList) {
    if (!home) throw new Error('With several models, a dump needs a target list or --category.');
    if (!categories.some(({ name }) => isAsked(name, home)))
      categories.push({ name: home, attributes: [] });
  }
  const rowsOf = sortRows(
    index,
    plan,
    plan.survey.unsound.flatMap((path) => archives.get(path) ?? []),
  );
  const matches = matchModels(models, categories, asked);
  const assignments: Assignment[] = [];
  for (const [category, model] of matches) {
    const { name } = category;
    const [vocabulary, labelled] = [await store.vocabulary(name), await titlesOf(store, name)];
    const batch = plan.batches.find((one) => one.name === name);
    // The import has told of the tokenisers that it did not take.
    const chosen = batch && (await chooseVocabulary(store, batch, []));
    const all = (rowsOf.get(name) ?? []).filter(
      (row) => !(chosen && isForeign(chosen, index.path(row))),
    );
    const readable = vocabulary ? all : all.filter((row) => index.role(row).kind !== 'tokens');
    warnOfTokens(name, all.length - readable.length);
    index.sort(readable);
    const isChosen = ({ id, details }: IndexedPage): boolean =>
      options.pages === 'all' || !(labelled.has(id) || details?.isLabelled);
    const rows: number[] = [];
    for (const page of index.pages(readable)) if (isChosen(page)) rows.push(...page.rows);
    // Labels count in SHINRA's text of their page, not in a dump's.
    const takesArticle = (id: string): boolean =>
      !labelled.has(id) && (hasList ? !!plan.targetsOf(id)?.includes(name) : isAsked(name, home));
    assignments.push({ category, model, vocabulary, labelled, rows, takesArticle });
  }

  const left = categories.filter((category) => !matches.has(category)).map(({ name }) => name);
  if (models.isGroup && !asked && left.length > 0) warn(`No model for ${left.join(', ')}.`);
  const idle = models.models.filter((model) => ![...matches.values()].includes(model));
  if (!asked) for (const { path } of idle) warn(`${path}: DATA has no pages of its category.`);
  return { index, assignments, dumps: plan.dumps, filter, used: plan.used };
}

/** Each category's rows, without those of archives that proved damaged. */
function sortRows(
  index: PageIndex,
  plan: ImportPlan,
  damaged: readonly Range<number>[],
): Map<string, number[]> {
  const rows = new Map<string, number[]>();
  for (let row = 0; row < index.size; row++) {
    if (damaged.some(({ start, end }) => row >= start && row < end)) continue;
    for (const name of plan.categoriesOf(index.role(row))) append(rows, name, row);
  }
  return rows;
}

async function titlesOf(store: Store, category: string): Promise<Assignment['labelled']> {
  const titles = new Map<string, string | undefined>();
  for (const id of await store.labelledIds(category)) {
    const { records, withoutOffsets } = (await store.labels(category, id))!;
    titles.set(id, [...records, ...withoutOffsets].find(({ title }) => title)?.title);
  }
  return titles;
}
