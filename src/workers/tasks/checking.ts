import { checkLabels } from '../../jobs/audit/check-labels.ts';
import { writeCorrections } from '../../jobs/audit/corrections.ts';
import { openCorpus, requireCategory } from '../../jobs/stored-corpus.ts';
import { stateOf } from '../../review/findings.ts';
import { verdictsOf } from '../../review/settle.ts';
import { labelCheckRow } from '../../storage/label-check.ts';
import type { TaskContext } from './context.ts';

/** Further down, nearly every finding is the model's own mistake. */
const MOST_FINDINGS = 2000;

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
