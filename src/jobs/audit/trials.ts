/** Sets predictions beside a category's gold labels, to be scored. */
import { bySpanKey, type Span } from '../../corpus/span.ts';
import type { TrialSpan, PageTrial } from '../../extract/threshold.ts';
import { afterMerges } from '../attributes.ts';
import { isComplete, openCorpus, requireCategory, unreviewedAttributes } from '../stored-corpus.ts';
import { compareIds, type Store } from '../store.ts';

/** `original` is the labels as imported. `corrected` adds people's decisions, and the pages done. */
export type Gold = 'original' | 'corrected';

export interface GoldPage {
  readonly id: string;
  readonly answers: readonly Span[];
  /** Attributes that nobody has looked for here. They are neither right nor wrong. */
  readonly unreviewed: readonly string[];
}

/** The pages whose values are all known, in the order of lists. */
export async function goldPages(store: Store, name: string, gold: Gold): Promise<GoldPage[]> {
  const [category, corpus] = [await requireCategory(store, name), await openCorpus(store, name)];
  const done = gold === 'corrected' ? await store.finishedIds(name) : [];
  const ids = [...new Set([...(await store.labelledIds(name)), ...done])].sort(compareIds);
  const read = async (id: string): Promise<GoldPage[]> => {
    const { complete, spans, unreviewed = [] } = await corpus.knowledge(id);
    if (!complete || !(await store.summary(name, id))) return [];
    if (gold === 'corrected') return [{ id, answers: spans, unreviewed }];
    // Marking a page done makes up for unusable labels only in the corrected gold.
    const labels = (await store.labels(name, id))!;
    if (!isComplete(labels)) return [];
    const answers = afterMerges(category, labels.spans);
    return [{ id, answers, unreviewed: unreviewedAttributes(category, true) }];
  };
  return (await Promise.all(ids.map(read))).flat();
}

/** `candidates` are after merges, which can make two of them one: the surer stays. */
export function trialOf(page: GoldPage, candidates: readonly TrialSpan[]): PageTrial {
  const isReviewed = ({ attribute }: Span): boolean => !page.unreviewed.includes(attribute);
  const ranked = candidates
    .filter(isReviewed)
    .sort((a, b) => Number(a.suggested) - Number(b.suggested) || a.confidence - b.confidence);
  return {
    id: page.id,
    answers: page.answers.filter(isReviewed),
    candidates: [...bySpanKey(ranked).values()],
  };
}
