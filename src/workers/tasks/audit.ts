import type { Page } from '../../corpus/page.ts';
import { UserError, type Message } from '../../corpus/problem.ts';
import { checkLabels } from '../../jobs/check-labels.ts';
import { writeCorrections } from '../../jobs/corrections.ts';
import type { JobControl } from '../../jobs/job.ts';
import { predictPages } from '../../jobs/predict.ts';
import { compareIds } from '../../jobs/store.ts';
import { openCorpus, requireCategory } from '../../jobs/stored-corpus.ts';
import { addPage, noAgreement, pairSets, type Agreement } from '../../review/agreement.ts';
import { DoubtCollector, type Doubts } from '../../review/doubts.ts';
import { stateOf } from '../../review/findings.ts';
import { verdictsOf } from '../../review/settle.ts';
import { labelCheckRow } from '../../storage/label-check.ts';
import { coveredIds, readLabelSet } from '../../storage/label-sets.ts';
import { annotationsOfRun, rowsOfRun, runsOf, type Run } from '../../storage/page-runs.ts';
import { suggestedIds } from '../../storage/shown-suggestions.ts';
import type { TaskContext } from './context.ts';

/** Of each attribute: half an hour's work, after which the next are listed. */
const DOUBTS_AT_ONCE = 2000;
/** Further down, nearly every finding is the model's own mistake. */
const MOST_FINDINGS = 2000;

const LISTING = { en: 'Listing the suggestions', ja: '候補を集めています' };
const COMPARING = { en: 'Comparing', ja: '比較しています' };
const PREDICTING = { en: 'Predicting pages', ja: 'ページを予測しています' };

export async function listDoubts(
  request: { readonly category: string },
  { store, control }: TaskContext,
): Promise<Map<string, Doubts>> {
  const category = await requireCategory(store, request.category);
  const collector = new DoubtCollector(DOUBTS_AT_ONCE);
  for (const run of inRuns([...(await suggestedIds(store.db, category.name))], LISTING, control)) {
    const pages = await annotationsOfRun(store.db, category, run);
    pages.forEach((annotations, nth) => collector.add(run[nth], annotations));
  }
  return collector.byAttribute();
}

/** Keeps the findings that people have not already decided, and gives their number. */
export async function checkGold(
  category: string,
  { store, host, control }: TaskContext,
): Promise<number> {
  const corpus = await openCorpus(store, category);
  const check = await checkLabels(corpus, await store.labelledIds(category), host, control);
  const decisions = await store.decisionsByPage(category);
  const verdicts = new Map(Array.from(decisions, ([id, made]) => [id, verdictsOf(made)]));
  const findings = check.findings
    .filter((found) => stateOf(found, verdicts.get(found.pageId) ?? verdictsOf([])) === 'open')
    .slice(0, MOST_FINDINGS);
  await labelCheckRow.put(store.db, category, { ...check, findings, checkedAt: Date.now() });
  return findings.length;
}

export async function listCorrections(
  category: string,
  { store, control }: TaskContext,
): ReturnType<typeof writeCorrections> {
  return writeCorrections(store, await requireCategory(store, category), control);
}

export interface Comparison extends Agreement {
  /** For set A and set B, the pages that the other one covers and it does not. */
  readonly lacking: Record<'a' | 'b', string[]>;
}

/** The pages come with the most differences first. */
export async function compareSets(
  request: Readonly<{ category: string; a: string; b: string; attribute?: string }>,
  { store, control }: TaskContext,
): Promise<Comparison> {
  const category = await requireCategory(store, request.category);
  const sets = [request.a, request.b];
  const [inA, inB] = await Promise.all(sets.map((set) => coveredIds(store, category.name, set)));
  const agreement = noAgreement();
  const shared = [...inA].filter((id) => inB.has(id));
  for (const run of inRuns(shared, COMPARING, control)) {
    const [decided, a, b] = await Promise.all([
      rowsOfRun(store.db.decisions, [category.name], run),
      readLabelSet(store.db, category, request.a, run),
      readLabelSet(store.db, category, request.b, run),
    ]);
    run.forEach((id, nth) => {
      // A set may be deleted while it is read.
      if (!a[nth] || !b[nth]) return;
      const isKept = verdictsOf(decided.get(id)?.map(({ decision }) => decision) ?? []);
      addPage(agreement, { id, pairs: pairSets(a[nth], b[nth]), isKept }, request.attribute);
    });
  }
  agreement.pages.sort((x, y) => y.differences - x.differences || compareIds(x.id, y.id));
  const lacking = {
    a: [...inB].filter((id) => !inA.has(id)),
    b: [...inA].filter((id) => !inB.has(id)),
  };
  return { ...agreement, lacking };
}

/** Predicts with any saved model, current or not. Each page is stored as it comes. */
export async function predictWithModel(
  {
    category,
    modelId,
    ids,
  }: Readonly<{ category: string; modelId: string; ids: readonly string[] }>,
  { store, host, control }: TaskContext,
): Promise<void> {
  const model = await store.db.models.get(modelId);
  if (!model) {
    throw new UserError({
      en: 'That model has been deleted.',
      ja: 'そのモデルは削除されています。',
    });
  }
  const corpus = await openCorpus(store, category);
  async function* pages(): AsyncGenerator<Page> {
    for (const [done, id] of ids.entries()) {
      control.report({ stage: PREDICTING, done, total: ids.length });
      yield corpus.page(id);
    }
  }
  for await (const { page, suggestions } of predictPages(model, pages(), host, control)) {
    await store.putSuggestions(category, modelId, page.id, suggestions);
  }
}

function* inRuns(ids: readonly string[], stage: Message, control: JobControl): Generator<Run> {
  let done = 0;
  for (const run of runsOf(ids)) {
    control.signal.throwIfAborted();
    control.report({ stage, done, total: ids.length });
    yield run;
    done += run.length;
  }
}
