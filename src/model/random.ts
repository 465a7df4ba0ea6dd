/** Uniform in [0, 1). */
export type Random = () => number;

/** Folds `value` into a 32-bit hash. Model files depend on its exact results. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1) + 0x7f4a7c15;
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

/** The same seeds always give the same stream, so any step of a run can be replayed by itself. */
export function seededRandom(...seeds: number[]): Random {
  const stream = seeds.reduce(mix, 1);
  let count = 0;
  return () => (mix(mix(stream, count++), stream) >>> 8) / 2 ** 24;
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

export function hashText(text: string): number {
  return Array.from(text, (character) => character.codePointAt(0)!).reduce(mix, 1);
}
