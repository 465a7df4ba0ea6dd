import { append, inChunks } from '../../corpus/lists.ts';
import type { Problem } from '../../corpus/problem.ts';
import { problemWith } from '../../formats/input-file.ts';
import { openDumps } from '../dumps/find.ts';
import { importDump, type DumpChoices, type DumpReport } from '../dumps/import.ts';
import type { JobControl } from '../job.ts';
import { UNSORTED, type Category, type Store } from '../store.ts';
import { loadPages, type Loading } from './load.ts';
import { fold } from './names.ts';
import type { Batch, ImportPlan } from './plan.ts';
import type { CategoryReport, ImportChoices, ImportReport } from './report.ts';
import { importResults } from './results.ts';
import { definitionOf, withDefinition, withLabels, withoutUnusedDefinitions } from './schema.ts';
import { chooseVocabulary } from './vocabulary.ts';

const FORGOTTEN_AT_A_TIME = 500;

/**
 * A page is written whole or not at all, so after a cancel or a failure the same import again does
 * the rest, and adds nothing twice.
 */
export async function runImport(
  store: Store,
  plan: ImportPlan,
  choices: ImportChoices,
  control: JobControl,
): Promise<ImportReport> {
  const problems = [...plan.problems];
  const chosen = choices.categories && new Set(choices.categories.map(fold));
  const defined = await keepReferences(store, plan, chosen);

  const loadings: Loading[] = [];
  for (const batch of plan.batches) {
    if (chosen?.has(fold(batch.name)) ?? true)
      loadings.push(await startLoading(store, plan, batch, problems));
  }
  const names = [...new Set([...loadings.map(({ batch }) => batch.name), ...defined])];
  const labelsBefore = await Promise.all(names.map((name) => countLabels(store, name)));
  await loadPages(store, plan, loadings, problems, control);
  await forgetMoved(store, plan, loadings);
  const dumps = choices.dump ? await importDumps(store, plan, choices.dump, problems, control) : [];
  const arrived = (id: string): boolean =>
    dumps.length > 0 ||
    loadings.some(({ batch }) => batch.pages.has(id) || batch.vocabularies.length > 0);
  const results = await importResults(store, plan, arrived, problems, control);

  const categories: CategoryReport[] = [];
  for (const [nth, name] of names.entries()) {
    if (await store.category(name))
      categories.push(await reportOn(store, name, loadings[nth], labelsBefore[nth].labels));
  }
  const { definitions, targets, ignored } = plan.survey;
  return {
    categories,
    results,
    dumps,
    problems,
    ignored,
    definitions: definitions.filter(({ attributes }) => attributes.length > 0).length,
    listedPages: targets.length,
  };
}

/** Shelves definitions and the target list. Gives the categories that are made from definitions. */
async function keepReferences(
  store: Store,
  plan: ImportPlan,
  chosen: ReadonlySet<string> | undefined,
): Promise<string[]> {
  const { survey, references, batches } = plan;
  if (survey.targets.length > 0) await store.shelf?.putTargets(references.targets!);
  if (survey.definitions.length === 0) return [];
  await store.shelf?.putDefinitions(references.definitions);
  const known = await store.categories();
  for (const category of known) if (!category.sample) await saveCategory(store, plan, category);
  const taken = new Set([...known, ...batches].map(({ name }) => fold(name)));
  const picked = survey.definitions.filter(
    ({ name }) => chosen?.has(fold(name)) && !taken.has(fold(name)),
  );
  for (const { name } of picked) await saveCategory(store, plan, { name });
  return picked.map(({ name }) => name);
}

/** Joins what the import says of a category with the category as it is now, edits and all. */
async function saveCategory(
  store: Store,
  { request, survey, references }: ImportPlan,
  { name, ene, labels }: Pick<Batch, 'name' | 'ene' | 'labels'>,
): Promise<void> {
  const stored = await store.category(name);
  let category: Category = stored ?? {
    name,
    ene,
    attributes: [],
    ...(request.sample && { sample: true }),
  };
  if (labels) category = withLabels(await withoutUnusedDefinitions(store, category), labels);
  const definition = definitionOf(category, references.definitions);
  const isDue = !stored || survey.definitions.length > 0 || labels !== undefined;
  if (definition && isDue && !category.sample) {
    const hasLabels = labels !== undefined || (await store.labelledIds(name)).length > 0;
    category = withDefinition(category, definition, hasLabels);
  }
  if (JSON.stringify(category) !== JSON.stringify(stored)) await store.putCategory(category);
}

async function startLoading(
  store: Store,
  plan: ImportPlan,
  batch: Batch,
  problems: Problem[],
): Promise<Loading> {
  for (const problem of batch.labels?.problems ?? []) problems.push(problem);
  const vocabulary = await chooseVocabulary(store, batch, problems);
  let saving: Promise<void> | undefined;
  const save = (): Promise<void> => (saving ??= saveCategory(store, plan, batch));
  if (vocabulary.isNew || batch.labels?.byPage.size || plan.request.onPageFile) await save();
  if (vocabulary.isNew) await store.putVocabulary(batch.name, vocabulary.words!);
  return {
    batch,
    vocabulary,
    save,
    newIds: new Set(),
    changedIds: new Set(),
    refusedIds: new Set(),
    setAside: 0,
  };
}

/** A page leaves its old category only once all its new ones have the whole of it. */
async function forgetMoved(
  store: Store,
  { moves, request }: ImportPlan,
  loadings: readonly Loading[],
): Promise<void> {
  const refusals = new Map(loadings.map(({ batch, refusedIds }) => [batch.name, refusedIds]));
  const gone = new Map<string, string[]>();
  for (const { from, id, to, leaves } of moves) {
    if (leaves && to.every((name) => refusals.get(name)?.has(id) === false)) append(gone, from, id);
  }
  for (const [from, ids] of gone) {
    for (const chunk of inChunks(ids, FORGOTTEN_AT_A_TIME))
      await store.shelf?.forgetPages(from, chunk);
  }
  // It may have held only a vocabulary.
  const isSorted = refusals.size > 0 && !refusals.has(UNSORTED) && !request.sample;
  if (isSorted && (await store.category(UNSORTED))) await store.shelf?.forgetPages(UNSORTED, []);
}

async function importDumps(
  store: Store,
  plan: ImportPlan,
  choices: DumpChoices,
  problems: Problem[],
  control: JobControl,
): Promise<DumpReport[]> {
  const reports: DumpReport[] = [];
  let isNew = !(await store.category(choices.category));
  for await (const dump of openDumps(plan.dumps, (...fault) =>
    problems.push(problemWith(...fault)),
  )) {
    reports.push(await importDump(store, dump, choices, control));
    const made = isNew && (await store.category(choices.category));
    const definition = made && definitionOf(made, plan.references.definitions);
    if (definition) await store.putCategory(withDefinition(made, definition, false));
    isNew &&= !made;
  }
  return reports;
}

async function reportOn(
  store: Store,
  name: string,
  loading: Loading | undefined,
  labelsBefore: number,
): Promise<CategoryReport> {
  const { labels, awaitedPages } = await countLabels(store, name);
  const hasVocabulary = loading?.vocabulary.words !== undefined;
  return {
    name,
    newPages: loading?.newIds.size ?? 0,
    changedPages: loading?.changedIds.size ?? 0,
    newLabels: Math.max(labels - labelsBefore, 0),
    setAside: loading?.setAside ?? 0,
    awaitedPages,
    awaitingVocabulary: hasVocabulary ? 0 : (await store.idsWithSource(name, 'tokens')).length,
  };
}

async function countLabels(
  store: Store,
  category: string,
): Promise<{ labels: number; awaitedPages: number }> {
  const ids = await store.labelledIds(category);
  const pages = await Promise.all(ids.map((id) => store.labels(category, id)));
  return {
    labels: pages.reduce((sum, page) => sum + page!.spans.length, 0),
    awaitedPages: pages.filter((page) => page!.waiting.length > 0).length,
  };
}
