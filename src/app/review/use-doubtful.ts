import { useState } from 'react';
import { doubtfulMarks } from '../../review/candidates.ts';
import { placeMark, type PlacedMark } from './marks.ts';
import type { Candidates } from './use-candidates.ts';
import type { Review } from './use-review.ts';

/** One for each of the keys 1 to 9. */
export const DOUBTFUL_AT_ONCE = 9;

/** Spans that the model thought of and did not suggest. */
export interface Doubtful {
  /** Those that the number keys stand for. Undefined while the list is closed or being found. */
  readonly offered?: readonly PlacedMark[];
  readonly first: number;
  readonly total: number;
  /** Goes on to the next nine, and round at the end. */
  readonly turn: () => void;
}

interface Listing {
  readonly candidates: Candidates;
  readonly hidden: Review['hidden'];
  readonly marks: readonly PlacedMark[];
  readonly first: number;
}

/** The list is made once, so that a span keeps its number while others are added. */
export function useDoubtful(review: Review): Doubtful {
  const { page, hidden, showDoubtful } = review;
  const candidates = showDoubtful ? review.candidates : undefined;
  const [listing, setListing] = useState<Listing>();
  if (listing && !candidates) setListing(undefined);
  if (candidates && (listing?.candidates !== candidates || listing.hidden !== hidden)) {
    const marks = doubtfulMarks(review, candidates.spans)
      .filter(({ attribute }) => !hidden.has(attribute))
      .map((mark) => placeMark(page.text, mark));
    setListing({ candidates, hidden, marks, first: 0 });
  }

  const { first = 0, marks } = listing ?? {};
  const total = marks?.length ?? 0;
  const next = first + DOUBTFUL_AT_ONCE;
  return {
    offered: marks?.slice(first, next),
    first,
    total,
    turn: () => setListing(listing && { ...listing, first: next < total ? next : 0 }),
  };
}
