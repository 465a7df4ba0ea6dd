import type { Intervals } from '../../jobs/score.ts';
import type { Manifest } from '../../model/manifest.ts';

export type HeldOut = NonNullable<Manifest['heldOut']>;

/** Resampling a single page gives an interval of no width, which would pass for certainty. */
export function intervalsOf({ pages, intervals }: HeldOut): Intervals | undefined {
  return pages > 1 ? intervals : undefined;
}
