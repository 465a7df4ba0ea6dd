import type { Page } from '../../corpus/page.ts';
import type { Suggestion } from '../../corpus/span.ts';
import { countPage } from '../../extract/score.ts';
import type { TrialSpan, PageTrial } from '../../extract/threshold.ts';
import type { InputFile } from '../../formats/input-file.ts';
import { formatRecord } from '../../formats/record-writer.ts';
import { afterMerges } from '../../jobs/attributes.ts';
import { goldPages, trialOf, type Gold } from '../../jobs/audit/trials.ts';
import { predictPages } from '../../jobs/predict.ts';
import { intervalsOf, scoreFiles, type Intervals, type ResultScores } from '../../jobs/score.ts';
import { openCorpus, requireCategory } from '../../jobs/stored-corpus.ts';
import { heldOutCandidates, withThreshold } from '../../jobs/training/held-out.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import type { TaskContext } from './context.ts';

/** An imported model's answers for the gold pages. They are for scoring, and suggest nothing. */
const SCORED = 'scored';
interface Scored {
  readonly modelId: string;
  readonly suggestions: readonly Suggestion[];
}

const PREDICTING = { en: 'Predicting the labelled pages', ja: 'ラベル付きページを予測しています' };

export interface TrialsRequest {
  readonly category: string;
  readonly source: { readonly modelId: string } | { readonly resultId: string };
  readonly gold: Gold;
}

export interface Trials {
  /** The gold pages that the source has an answer for. */
  readonly pages: readonly PageTrial[];
  /** How many other gold pages there are. */
  readonly others: number;
  /** At the source's own threshold. */
  readonly intervals?: Intervals;
}

/** Null for a model of ours whose file does not hold its predictions. */
export async function trials(
  request: TrialsRequest,
  { store }: TaskContext,
): Promise<Trials | null> {
  const candidatesOf = await candidateReader(store, request);
  if (!candidatesOf) return null;
  const category = await requireCategory(store, request.category);
  const gold = await goldPages(store, category.name, request.gold);
  const found = await Promise.all(gold.map(({ id }) => candidatesOf(id)));
  const pages = gold.flatMap((page, nth) =>
    found[nth] ? trialOf(page, afterMerges(category, found[nth])) : [],
  );
  const counts = pages.map(({ answers, candidates }) =>
    countPage({ answers, predicted: candidates.filter(({ suggested }) => suggested) }),
  );
  return { pages, others: gold.length - pages.length, intervals: intervalsOf(counts) };
}

async function candidateReader(
  store: DatabaseStore,
  { category, source }: TrialsRequest,
): Promise<((id: string) => Promise<readonly TrialSpan[] | undefined>) | undefined> {
  const allKept = (spans: readonly Suggestion[] | undefined): TrialSpan[] | undefined =>
    spans?.map((span) => ({ suggested: true, ...span }));
  if ('resultId' in source) {
    return async (id) => allKept(await store.suggestions(category, source.resultId, id));
  }
  const model = await store.db.models.get(source.modelId);
  if (model?.manifest.importedFrom) {
    return async (id) => allKept(await scoredBy(store, category, source.modelId, id));
  }
  const heldOut = model && (await heldOutCandidates(model));
  return heldOut && (async (id) => heldOut.get(id));
}

async function scoredBy(
  { db }: DatabaseStore,
  category: string,
  modelId: string,
  id: string,
): Promise<readonly Suggestion[] | undefined> {
  const scored = (await db.derived.get([category, SCORED, id]))?.value as Scored | undefined;
  return scored?.modelId === modelId ? scored.suggestions : undefined;
}

/** Keeps each page's answer as it comes, so that a second run goes on where this stopped. */
export async function predictGoldPages(
  { category, modelId }: { readonly category: string; readonly modelId: string },
  { store, host, control }: TaskContext,
): Promise<void> {
  const model = await store.db.models.get(modelId);
  // It may have been deleted while the job waited for its turn.
  if (!model) return;
  const corpus = await openCorpus(store, category);
  const gold = await goldPages(store, category, 'corrected');
  async function* pages(): AsyncGenerator<Page> {
    for (const [done, { id }] of gold.entries()) {
      control.report({ stage: PREDICTING, done, total: gold.length });
      if (!(await scoredBy(store, category, modelId, id))) yield corpus.page(id);
    }
  }
  for await (const { page, suggestions } of predictPages(model, pages(), host, control)) {
    const value: Scored = { modelId, suggestions };
    await store.db.derived.put({ category, kind: SCORED, id: page.id, value });
  }
}

/** Makes a copy with this threshold the current model. Tells whether its parent had predicted pages. */
export async function applyThreshold(
  request: { readonly category: string; readonly modelId: string; readonly threshold: number },
  { store }: TaskContext,
): Promise<boolean> {
  const { category, modelId, threshold } = request;
  const model = (await store.db.models.get(modelId))!;
  await store.putCurrentModel(category, await withThreshold(model, threshold));
  return (await store.predictedIds(category, modelId)).length > 0;
}

/** With no answers file, the category's labels are the answers, as they were imported. */
export async function score(
  request: { readonly category: string; readonly result: File; readonly answers?: File },
  { store }: TaskContext,
): Promise<ResultScores> {
  const input = (blob: File): InputFile => ({ path: blob.name, blob });
  const answers = request.answers ?? (await labelsAsFile(store, request.category));
  return scoreFiles(input(answers), input(request.result), { withIntervals: true });
}

async function labelsAsFile(store: DatabaseStore, category: string): Promise<File> {
  const pages: string[] = [];
  for (const id of await store.labelledIds(category)) {
    pages.push((await store.labels(category, id))!.records.map(formatRecord).join(''));
  }
  return new File(pages, `${category}_dist.json`);
}
