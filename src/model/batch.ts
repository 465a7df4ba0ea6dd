import type { Tensor } from './weights.ts';

/** Sequences side by side, each padded to the longest. */
export class Batch {
  readonly lengths: readonly number[];
  readonly length: number;

  constructor(lengths: readonly number[]) {
    this.lengths = lengths;
    this.length = Math.max(...lengths);
  }

  shape(width: number): number[] {
    return [this.lengths.length, this.length, width];
  }

  /** Zeros for the whole batch. */
  allocate(width: number): Float32Array {
    return new Float32Array(this.lengths.length * this.length * width);
  }

  /** Each sequence's part of the batch's values, without its padding. */
  split(values: Float32Array): Float32Array[] {
    const width = values.length / (this.lengths.length * this.length);
    return this.lengths.map((length, index) => {
      const start = index * this.length * width;
      return values.subarray(start, start + length * width);
    });
  }

  /** Hides padding from attention. */
  attentionBias(): Tensor {
    const data = this.allocate(1).fill(-10_000);
    for (const tokens of this.split(data)) tokens.fill(0);
    return { data, shape: [this.lengths.length, 1, 1, this.length] };
  }
}

/** Groups of items of similar length, each within `tokens` once padded, or a single item. */
export function groupByLength<Item extends { readonly ids: ArrayLike<number> }>(
  items: readonly Item[],
  tokens: number,
): Item[][] {
  const groups: Item[][] = [];
  for (const item of items.toSorted((a, b) => b.ids.length - a.ids.length)) {
    const last = groups.at(-1);
    if (last && (last.length + 1) * last[0].ids.length <= tokens) last.push(item);
    else groups.push([item]);
  }
  return groups;
}
