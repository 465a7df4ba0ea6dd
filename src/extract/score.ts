import { bySpanKey, type Span } from '../corpus/span.ts';

export interface Score {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface Counts {
  correct: number;
  predicted: number;
  /** The number of answers. */
  support: number;
}

export interface Scores {
  readonly attributes: readonly (Score & Readonly<Counts> & { readonly attribute: string })[];
  /** Plain means over the attributes. */
  readonly macro: Score;
  /** From the pooled counts. */
  readonly micro: Score & Readonly<Counts>;
}

export interface PageResult {
  readonly answers: readonly Span[];
  readonly predicted: readonly Span[];
}

export type PageCounts = ReadonlyMap<string, Counts>;

/** Exact matches on one page, by attribute. A repeated span counts once. */
export function countPage({ answers, predicted }: PageResult): PageCounts {
  const counts = new Map<string, Counts>();
  const answerKeys = bySpanKey(answers);
  for (const { attribute } of answerKeys.values()) countsOf(counts, attribute).support++;
  for (const [key, { attribute }] of bySpanKey(predicted)) {
    countsOf(counts, attribute).predicted++;
    if (answerKeys.has(key)) countsOf(counts, attribute).correct++;
  }
  return counts;
}

/** As SHINRA's scorer does, this ignores an attribute that no answer has. */
export function scoreCounts(pages: Iterable<PageCounts>): Scores {
  const totals = new Map<string, Counts>();
  for (const page of pages) {
    for (const [attribute, counts] of page) addCounts(countsOf(totals, attribute), counts);
  }
  const attributes = [...totals]
    .filter(([, counts]) => counts.support > 0)
    .map(([attribute, counts]) => ({ attribute, ...counts, ...scoreOf(counts) }));
  const pooled = attributes.reduce(addCounts, { correct: 0, predicted: 0, support: 0 });
  const mean = (measure: keyof Score): number =>
    attributes.reduce((sum, score) => sum + score[measure], 0) / Math.max(attributes.length, 1);
  return {
    attributes,
    macro: { precision: mean('precision'), recall: mean('recall'), f1: mean('f1') },
    micro: { ...pooled, ...scoreOf(pooled) },
  };
}

export function scorePages(pages: readonly PageResult[]): Scores {
  return scoreCounts(pages.map(countPage));
}

export function scoreOf({ correct, predicted, support }: Counts): Score {
  if (correct === 0) return { precision: 0, recall: 0, f1: 0 };
  const precision = correct / predicted;
  const recall = correct / support;
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

function countsOf(all: Map<string, Counts>, attribute: string): Counts {
  if (!all.has(attribute)) all.set(attribute, { correct: 0, predicted: 0, support: 0 });
  return all.get(attribute)!;
}

function addCounts(total: Counts, counts: Counts): Counts {
  total.correct += counts.correct;
  total.predicted += counts.predicted;
  total.support += counts.support;
  return total;
}
