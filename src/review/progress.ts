/** What has become of the suggestions. */
import type { Mark } from './merge.ts';

export const FATES = ['accepted', 'corrected', 'rejected', 'open', 'added'] as const;
/** `corrected` was accepted with another edge or attribute. `added` was never suggested. */
export type Fate = (typeof FATES)[number];
export type Tally = Record<Fate, number>;

export function emptyTally(): Tally {
  return { accepted: 0, corrected: 0, rejected: 0, open: 0, added: 0 };
}

/** Undefined for an imported label, and for a span that was added and taken back. */
export function fateOf({ origin, status, original }: Mark): Fate | undefined {
  if (status === 'suggested') return 'open';
  if (origin === 'added') return status === 'accepted' ? 'added' : undefined;
  if (origin === 'imported') return undefined;
  if (status === 'rejected') return 'rejected';
  return original ? 'corrected' : 'accepted';
}
