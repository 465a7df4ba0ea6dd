import type { Span } from '../corpus/span.ts';

/** Who first marked a span: an imported file, a model or a person. */
export type Origin = 'imported' | 'suggested' | 'added';

/** `replaced` is the trace that relabelling or resizing leaves, so that the old span stays away. */
export type Verdict = 'accepted' | 'rejected' | 'replaced';

/**
 * What a person said about one exact span. A page has at most one decision for each `spanKey`.
 *
 * Decisions are stored as they are, and every later release must open them: a new field is
 * optional, and no field changes its meaning.
 */
export interface Decision extends Span {
  readonly verdict: Verdict;
  readonly origin: Origin;
  /** The span as its origin gave it, if it has been relabelled or resized since. */
  readonly original?: Span;
  /** The model's confidence in the span that it suggested. */
  readonly confidence?: number;
}
