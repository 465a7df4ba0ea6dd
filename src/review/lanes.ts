import type { Range } from '../corpus/offsets.ts';

export interface Lane {
  /** Counts from the text outwards. Ranges that overlap never share a lane. */
  readonly lane: number;
  /** How many lanes the range's cluster of overlapping ranges takes. */
  readonly lanes: number;
}

/** Stacks underlines in the fewest lanes. The ranges must be in the order of their starts. */
export function assignLanes(ranges: readonly Range<number>[]): Lane[] {
  let ends: number[] = [];
  const placed = ranges.map(({ start, end }) => {
    if (ends.every((taken) => taken <= start)) ends = [];
    const free = ends.findIndex((taken) => taken <= start);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = end;
    return { lane, cluster: ends };
  });
  return placed.map(({ lane, cluster }) => ({ lane, lanes: cluster.length }));
}
