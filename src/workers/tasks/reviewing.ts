import { requireCategory } from '../../jobs/stored-corpus.ts';
import { DoubtCollector, type Doubts } from '../../review/doubts.ts';
import { shownMarks } from '../../review/merge.ts';
import { emptyTally, fateOf, type Tally } from '../../review/progress.ts';
import { annotationsOfRun, inRuns, runsOf } from '../../storage/page-runs.ts';
import { suggestedIds } from '../../storage/shown-suggestions.ts';
import type { TaskContext } from './context.ts';

/** Of each attribute: half an hour's work, after which the next are listed. */
const DOUBTS_AT_ONCE = 2000;
const LISTING = { en: 'Listing the suggestions', ja: '候補を集めています' };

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

export interface ReviewProgress {
  readonly done: readonly string[];
  readonly attributes: ReadonlyMap<string, Tally>;
}

export async function reviewProgress(
  request: { readonly category: string },
  { store, control }: TaskContext,
): Promise<ReviewProgress> {
  const category = await requireCategory(store, request.category);
  const attributes = new Map<string, Tally>();
  for (const run of runsOf(await store.listedIds(category.name))) {
    control.signal.throwIfAborted();
    for (const mark of (await annotationsOfRun(store.db, category, run)).flatMap(shownMarks)) {
      const fate = fateOf(mark);
      if (!fate) continue;
      if (!attributes.has(mark.attribute)) attributes.set(mark.attribute, emptyTally());
      attributes.get(mark.attribute)![fate]++;
    }
  }
  return { done: await store.finishedIds(category.name), attributes };
}
