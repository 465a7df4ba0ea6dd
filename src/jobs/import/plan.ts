import { append } from '../../corpus/lists.ts';
import type { Problem } from '../../corpus/problem.ts';
import type { InputFile } from '../../formats/input-file.ts';
import type { PageRole } from '../../formats/paths.ts';
import type { FoundDump } from '../dumps/find.ts';
import type { JobControl } from '../job.ts';
import { UNSORTED, type Store } from '../store.ts';
import { groupLabels, type GroupedLabels } from './labels.ts';
import { findMoves, storedFile, type Move } from './moves.ts';
import { byPath, fold } from './names.ts';
import type { ImportRequest } from './report.ts';
import { withoutUnusedDefinitions } from './schema.ts';
import { Sorter, storedIds, type References } from './sort.ts';
import type { PageFile } from './sources.ts';
import { surveyFiles, takeLabels, type Survey } from './survey.ts';

/** One category's share of an import. */
export interface Batch {
  readonly name: string;
  readonly ene?: string;
  readonly labels?: GroupedLabels;
  readonly vocabularies: InputFile[];
  readonly pages: Map<string, PageFile[]>;
  /** The pages that a folder of the category holds. The others are loose. */
  readonly filed: Set<string>;
  /** The pages of which the store has something. */
  readonly stored: Set<string>;
}

/** What an import found, and where it would go. */
export interface ImportPlan {
  readonly request: ImportRequest;
  readonly survey: Survey;
  /** This import's, and those that earlier ones left. */
  readonly references: References;
  readonly batches: readonly Batch[];
  readonly moves: readonly Move[];
  readonly dumps: readonly FoundDump[];
  readonly used: readonly string[];
  readonly problems: readonly Problem[];
  categoriesOf(page: PageRole): string[];
  /** Where the target list sends a page. Undefined if it is on none. */
  targetsOf(id: string): string[] | undefined;
}

/** Looks through the files and writes nothing. */
export async function planImport(
  store: Store,
  request: ImportRequest,
  control: JobControl,
): Promise<ImportPlan> {
  // The built-in sample takes no pages of the user's, even while it is open.
  const isSample = request.category && (await store.category(request.category))?.sample;
  const survey = await surveyFiles(
    isSample ? { ...request, category: undefined } : request,
    control,
  );
  const references = await joinReferences(store, survey);
  const labelled = await groupByCategory(store, survey);
  const sorter = await Sorter.open(store, request, survey, labelled, references);

  const batches = new Map<string, Batch>();
  const batchOf = async (name: string): Promise<Batch> => {
    if (!batches.has(name)) {
      batches.set(name, {
        name,
        ene: sorter.eneOf(name),
        labels: labelled.find((category) => category.name === name)?.labels,
        vocabularies: [],
        pages: new Map(),
        filed: new Set(),
        stored: await storedIds(store, name),
      });
    }
    return batches.get(name)!;
  };

  for (const name of [...sorter.named].sort()) await batchOf(name);
  for (const page of survey.pages) {
    for (const name of sorter.categoriesOf(page)) {
      const batch = batches.get(name) ?? (await batchOf(name));
      append(batch.pages, page.id, page);
      if (sorter.namedBy(page)) batch.filed.add(page.id);
    }
  }
  if (request.onPageFile) {
    for (const { ids, ...place } of survey.places.values()) {
      for (const id of ids)
        for (const name of sorter.categoriesOf({ ...place, id })) await batchOf(name);
    }
    for (const id of references.targets?.keys() ?? []) {
      for (const name of sorter.listed(id) ?? []) await batchOf(name);
    }
  }
  for (const found of survey.vocabularies.toSorted((a, b) => byPath(a.file, b.file))) {
    (await batchOf(sorter.categoriesOf(found)[0])).vocabularies.push(found.file);
  }

  // Pages alone name no ENE id, and so cannot change where the list sends other pages.
  const relist = !!references.targets && (survey.places.size === 0 || survey.used.length > 0);
  const moves = store.shelf && !request.sample ? await findMoves(store, sorter, relist) : [];
  for (const { id, files, to } of moves) {
    for (const name of to) for (const file of files) append((await batchOf(name)).pages, id, file);
  }
  const words = sorter.named.size > 0 && !request.sample && (await store.vocabulary(UNSORTED));
  if (words) {
    const file = storedFile('vocab.txt', async () => words.join('\n'));
    const [name] = sorter.categoriesOf({});
    if (name !== UNSORTED) (await batchOf(name)).vocabularies.push(file);
  }

  return {
    request,
    survey,
    references,
    moves,
    batches: [...batches.values()],
    dumps: survey.dumps,
    used: survey.used,
    problems: survey.problems,
    categoriesOf: (page) => sorter.categoriesOf(page),
    targetsOf: (id) => sorter.listed(id),
  };
}

/** What is new replaces what an earlier import said of the same category or page. */
async function joinReferences({ shelf }: Store, survey: Survey): Promise<References> {
  const all = [...((await shelf?.definitions()) ?? []), ...survey.definitions];
  const definitions = [...new Map(all.map((one) => [fold(one.name), one])).values()];
  const old = await shelf?.targets();
  if (survey.targets.length === 0) return { definitions, targets: old };
  const listed = new Map<string, readonly string[]>();
  for (const [id, enes] of survey.targets) {
    listed.set(id, listed.has(id) ? [...new Set([...listed.get(id)!, ...enes])] : enes);
  }
  return { definitions, targets: old ? new Map([...old, ...listed]) : listed };
}

interface Labelled {
  readonly name: string;
  readonly ene?: string;
  readonly sample?: boolean;
  readonly ids: readonly string[];
  readonly labels: GroupedLabels;
}

async function groupByCategory(store: Store, survey: Survey): Promise<Labelled[]> {
  const originals = new Set(survey.labels.map(({ category }) => fold(category)));
  for (const { category, file } of survey.twins) {
    if (!originals.has(fold(category))) await takeLabels(survey, category, file);
  }
  const groups = new Map<string, Survey['labels']>();
  for (const found of survey.labels.toSorted(byPath)) append(groups, fold(found.category), found);
  const categories = await store.categories();
  const labelled: Labelled[] = [];
  for (const [key, files] of groups) {
    const stored = categories.find(({ name }) => fold(name) === key);
    const known = stored
      ? await withoutUnusedDefinitions(store, stored)
      : { name: files[0].category, attributes: [] };
    // Any other ENE id that it has is a model's or a definition's, perhaps of another edition.
    const isSettled = (await store.labelledIds(known.name)).length > 0;
    const records = files.flatMap((file) => file.records);
    const labels = groupLabels(known, (isSettled ? known.ene : undefined) ?? files[0].ene, records);
    const { name, ene, sample } = known;
    labelled.push({ name, ene: labels.ene ?? ene, sample, ids: [...labels.byPage.keys()], labels });
  }
  return labelled;
}
