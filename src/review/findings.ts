import type { Suggestion } from '../corpus/span.ts';
import { pairSpans, type ErrorKind } from '../extract/errors.ts';
import type { Opinion } from '../extract/second-opinion.ts';
import { bareSpan } from './merge.ts';
import type { Verdicts } from './settle.ts';

/** What would be wrong: a label is missing, is no value, or has a wrong edge or attribute. */
export const FINDING_KINDS = ['omission', 'needless', 'boundary', 'attribute'] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** Where a page's labels and a model that never saw them disagree. It has one span or both. */
export interface Finding {
  readonly kind: FindingKind;
  /** Each has the model's probability as its confidence. */
  readonly label?: Suggestion;
  readonly proposal?: Suggestion;
  /** The higher, the likelier that the labels are what is wrong. It serves only for ranking. */
  readonly suspicion: number;
}

export type FindingState = 'open' | 'fixed' | 'dismissed';

const KIND_OF_ERROR: Record<ErrorKind, FindingKind> = {
  spurious: 'omission',
  missed: 'needless',
  boundary: 'boundary',
  attribute: 'attribute',
};

/**
 * Suspicion from the log odds of the fix against the labels as they are. A model that misses a
 * label has often just never seen its like, so that counts for least. Chosen on planted errors.
 */
const SUSPICION: Record<FindingKind, (logOdds: number) => number> = {
  omission: (logOdds) => logOdds,
  boundary: (logOdds) => logOdds,
  attribute: (logOdds) => logOdds - 2,
  needless: (logOdds) => logOdds / 4 - 3,
};
const LEAST_PROBABILITY = 1e-12;

/** One page's findings, in reading order. */
export function findingsOf({ labels, proposals }: Opinion): Finding[] {
  const log = (probability: number): number => Math.log(Math.max(probability, LEAST_PROBABILITY));
  const pairs = pairSpans({ answers: labels, predicted: proposals });
  return pairs.flatMap(({ kind: error, answer, predicted: proposal }) => {
    if (error === 'match') return [];
    const kind = KIND_OF_ERROR[error];
    const asItIs = answer?.confidence ?? 1 - proposal!.confidence;
    const asFixed = proposal?.confidence ?? 1 - answer!.confidence;
    const label = answer && { ...bareSpan(answer.label), confidence: answer.confidence };
    return { kind, label, proposal, suspicion: SUSPICION[kind](log(asFixed) - log(asItIs)) };
  });
}

/** It follows from the page's decisions, wherever they were made, so undo reopens a finding. */
export function stateOf({ label, proposal }: Finding, isKept: Verdicts): FindingState {
  const [labelKept, proposalKept] = [label && isKept(label), proposal && isKept(proposal)];
  if (labelKept === false || proposalKept === true) return 'fixed';
  return labelKept === undefined && proposalKept === undefined ? 'open' : 'dismissed';
}
