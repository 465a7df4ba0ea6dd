import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useMemo, useState } from 'react';
import type { PageFinding } from '../../jobs/audit/page-finding.ts';
import type { Decision } from '../../review/decision.ts';
import { applyEdit } from '../../review/edit.ts';
import { stateOf, type FindingState } from '../../review/findings.ts';
import { verdictsOf } from '../../review/settle.ts';
import { labelCheckRow, type StoredCheck } from '../../storage/label-check.ts';
import { useJournal, writtenEntries } from '../deciding/journal.ts';
import { store } from '../store.ts';

/** Null if the category's labels have never been checked, and undefined while it loads. */
export function useStoredCheck(category: string): StoredCheck | null | undefined {
  return useLiveQuery(
    async () => (await labelCheckRow.get(store.db, category)) ?? null,
    [category],
  );
}

/** Whether each finding is open, fixed or dismissed. Undefined while the decisions load. */
export function useFindingStates(
  category: string,
  findings: readonly PageFinding[],
): ReadonlyMap<PageFinding, FindingState> | undefined {
  const { journal, conflicts } = useJournal();
  const [read, setRead] = useState<{ decisions: Map<string, Decision[]>; entries: number }>();
  useEffect(() => {
    const entries = writtenEntries();
    void store.decisionsByPage(category).then((decisions) => setRead({ decisions, entries }));
  }, [category, conflicts]);

  return useMemo(() => {
    if (!read) return undefined;
    const decisions = new Map(read.decisions);
    for (const { pageId, edit, ...step } of journal.slice(read.entries).flat()) {
      if (step.category !== category) continue;
      decisions.set(pageId, applyEdit(decisions.get(pageId) ?? [], edit));
    }
    const ids = new Set(findings.map(({ pageId }) => pageId));
    const verdicts = new Map(Array.from(ids, (id) => [id, verdictsOf(decisions.get(id) ?? [])]));
    return new Map(findings.map((found) => [found, stateOf(found, verdicts.get(found.pageId)!)]));
  }, [read, journal, category, findings]);
}
