/** How a threshold of confidence changes the scores and the errors. */
import { spanKey, type Span, type Suggestion } from '../corpus/span.ts';
import { pairSpans, type Pair } from './errors.ts';
import { countPage, scoreOf, type PageCounts, type Score } from './score.ts';

export interface TrialSpan extends Suggestion {
  /** Whether its maker gave it as a prediction, by its own threshold. */
  readonly suggested: boolean;
}

export interface PageTrial {
  readonly id: string;
  readonly answers: readonly Span[];
  /** No two are the same span. */
  readonly candidates: readonly TrialSpan[];
}

export interface PageOutcome {
  readonly id: string;
  readonly counts: PageCounts;
  readonly pairs: readonly Pair<Span, Suggestion>[];
}

/** Thresholds go from 0 to 1 in this many steps. */
export const STEPS = 100;

/** A step of the slider changes few pages, so each keeps its last outcome. */
const last = new WeakMap<PageTrial, { kept: number | undefined; outcome: PageOutcome }>();

/** Without a threshold, that of the candidates' maker. */
export function outcomeAt(page: PageTrial, threshold: number | undefined): PageOutcome {
  const { id, answers, candidates } = page;
  const predicted = candidates.filter(({ confidence, suggested }) =>
    threshold === undefined ? suggested : confidence >= threshold,
  );
  const kept = threshold === undefined ? undefined : predicted.length;
  const known = last.get(page);
  if (known && known.kept === kept) return known.outcome;
  const result = { answers, predicted };
  const outcome = { id, counts: countPage(result), pairs: pairSpans(result) };
  last.set(page, { kept, outcome });
  return outcome;
}

/** The highest step that keeps a candidate of this confidence. */
export function stepOf(confidence: number): number {
  const near = Math.min(Math.max(Math.round(confidence * STEPS), 0), STEPS);
  return confidence >= near / STEPS ? near : Math.max(near - 1, 0);
}

/** The micro averages at each step, as `scoreCounts` would give them, in one pass. */
export function thresholdCurve(pages: readonly PageTrial[]): Score[] {
  const scored = new Set(pages.flatMap(({ answers }) => answers.map(({ attribute }) => attribute)));
  const steps = Array.from({ length: STEPS + 1 }, () => ({ correct: 0, predicted: 0 }));
  let support = 0;
  for (const { answers, candidates } of pages) {
    const right = new Set(answers.map(spanKey));
    support += right.size;
    for (const candidate of candidates.filter(({ attribute }) => scored.has(attribute))) {
      const step = steps[stepOf(candidate.confidence)];
      step.predicted++;
      if (right.has(spanKey(candidate))) step.correct++;
    }
  }
  for (let step = STEPS - 1; step >= 0; step--) {
    steps[step].correct += steps[step + 1].correct;
    steps[step].predicted += steps[step + 1].predicted;
  }
  return steps.map((counts) => scoreOf({ ...counts, support }));
}
