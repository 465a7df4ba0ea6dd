/** Names with how often each occurs, the most frequent first. */
export type Counts = readonly (readonly [name: string, count: number])[];

export function countNames(counts: Map<string, number>, names: Iterable<string>): void {
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
}

export function ranked(counts: ReadonlyMap<string, number>): Counts {
  return [...counts].sort(([a, m], [b, n]) => n - m || Number(a > b) - Number(a < b));
}

export function summed(lists: readonly Counts[]): Counts {
  const sums = new Map<string, number>();
  for (const [name, count] of lists.flat()) sums.set(name, (sums.get(name) ?? 0) + count);
  return ranked(sums);
}
