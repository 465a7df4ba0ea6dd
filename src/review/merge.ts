import { bisect, comparePositions, type Position } from '../corpus/offsets.ts';
import { compareSpans, spanKey, type Span, type Suggestion } from '../corpus/span.ts';
import type { Decision, Origin } from './decision.ts';

/** The three things known of a page. They are stored apart and meet only here. */
export interface Annotations {
  readonly labels: readonly Span[];
  readonly decisions: readonly Decision[];
  readonly suggestions: readonly Suggestion[];
  /** If the page has been marked done, the attributes that take no more suggestions. */
  readonly finished?: readonly string[];
}

export type Status = 'suggested' | 'accepted' | 'imported' | 'rejected';

/** A span as the reviewer sees it. */
export interface Mark extends Span {
  /** Its `spanKey`, which no other mark of the page has. */
  readonly key: string;
  readonly status: Status;
  readonly origin: Origin;
  readonly original?: Span;
  readonly confidence?: number;
}

type Provenance = Pick<Mark, 'origin' | 'original' | 'confidence'>;

/** What is shown, in reading order. Decisions outrank labels, and labels outrank suggestions. */
export function shownMarks({ labels, decisions, suggestions, finished }: Annotations): Mark[] {
  const marks: Mark[] = [];
  const settled = new Set<string>();
  // Every edit on a page comes through here, and spreading objects would take most of the time.
  const offer = (span: Span, status: Status | undefined, from: Provenance): void => {
    const key = spanKey(span);
    if (settled.has(key)) return;
    settled.add(key);
    const { attribute, start, end } = span;
    const { origin, original, confidence } = from;
    if (status) marks.push({ attribute, start, end, key, status, origin, original, confidence });
  };
  for (const decision of decisions) {
    offer(decision, decision.verdict === 'replaced' ? undefined : decision.verdict, decision);
  }
  for (const label of labels) offer(label, 'imported', { origin: 'imported' });

  // Values of one attribute do not nest, so people's span answers any suggestion that overlaps it.
  const isAnswered = overlapTest(marks.filter(isPeoples));
  for (const suggestion of suggestions) {
    if (finished?.includes(suggestion.attribute) || isAnswered(suggestion)) continue;
    const { confidence } = suggestion;
    offer(suggestion, 'suggested', { origin: 'suggested', confidence });
  }
  return marks.sort(compareSpans);
}

/** What is submitted: people's spans, and the suggestions that nobody rejected. */
export function submittedSpans(annotations: Annotations): {
  people: Span[];
  suggested: Suggestion[];
} {
  const marks = shownMarks(annotations);
  return {
    people: marks.filter(isPeoples).map(bareSpan),
    suggested: marks
      .filter(({ status }) => status === 'suggested')
      .map(({ attribute, start, end, confidence }) => ({
        attribute,
        start,
        end,
        confidence: confidence!,
      })),
  };
}

/** What trains a model: people's spans, and the spans that they rejected or moved away from. */
export function trainingSpans({ labels, decisions }: Omit<Annotations, 'suggestions'>): {
  spans: Span[];
  rejected: Span[];
} {
  return {
    spans: submittedSpans({ labels, decisions, suggestions: [] }).people,
    rejected: decisions
      .filter(({ verdict }) => verdict !== 'accepted')
      .map(bareSpan)
      .sort(compareSpans),
  };
}

export function bareSpan({ attribute, start, end }: Span): Span {
  return { attribute, start, end };
}

export function isPeoples({ status }: Mark): boolean {
  return status === 'accepted' || status === 'imported';
}

/** Tells whether a span overlaps one of `spans` that has its attribute. */
export function overlapTest(spans: readonly Span[]): (span: Span) => boolean {
  // For each attribute, the stretches that its spans cover: in order, and apart.
  const covered = new Map<string, { start: Position; end: Position }[]>();
  for (const { attribute, start, end } of spans.toSorted(compareSpans)) {
    if (!covered.has(attribute)) covered.set(attribute, []);
    const stretches = covered.get(attribute)!;
    const last = stretches.at(-1);
    if (!last || comparePositions(last.end, start) <= 0) stretches.push({ start, end });
    else if (comparePositions(last.end, end) < 0) last.end = end;
  }
  return ({ attribute, start, end }) => {
    const stretches = covered.get(attribute) ?? [];
    const next = bisect(stretches.length, (nth) => comparePositions(stretches[nth].end, start) > 0);
    return next < stretches.length && comparePositions(stretches[next].start, end) < 0;
  };
}
