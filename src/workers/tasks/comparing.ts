import { compareIds } from '../../jobs/store.ts';
import { requireCategory } from '../../jobs/stored-corpus.ts';
import { addPage, noAgreement, pairSets, type Agreement } from '../../review/agreement.ts';
import { verdictsOf } from '../../review/settle.ts';
import { coveredIds, readLabelSet } from '../../storage/label-sets.ts';
import { inRuns, rowsOfRun } from '../../storage/page-runs.ts';
import type { TaskContext } from './context.ts';

const COMPARING = { en: 'Comparing', ja: '比較しています' };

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
