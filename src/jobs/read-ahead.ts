import type { Message } from '../corpus/problem.ts';
import type { JobControl } from './job.ts';

/** An array, or anything else that knows its length and makes its items as they are asked for. */
export interface Sequence<Item> extends Iterable<Item> {
  readonly length: number;
}

/** Enough to keep the database or the disk busy, and few enough to hold the longest pages. */
const AHEAD = 32;

/** What `read` gives for each item, in order. The next reads are under way while one is used. */
export async function* readAhead<Item, Value>(
  items: Sequence<Item>,
  read: (item: Item) => Promise<Value>,
  control: JobControl,
  stage: Message,
): AsyncGenerator<Value> {
  const pending: Promise<Value>[] = [];
  let done = 0;
  const oldest = (): Promise<Value> => {
    control.signal.throwIfAborted();
    control.report({ stage, done: done++, total: items.length });
    return pending.shift()!;
  };
  for (const item of items) {
    const value = read(item);
    // A failure is raised in its turn, not as an unhandled one before it.
    value.catch(() => {});
    if (pending.push(value) >= AHEAD) yield await oldest();
  }
  while (pending.length > 0) yield await oldest();
}

export function concatenated<Item>(sequences: readonly Sequence<Item>[]): Sequence<Item> {
  return {
    length: sequences.reduce((sum, { length }) => sum + length, 0),
    *[Symbol.iterator]() {
      for (const sequence of sequences) yield* sequence;
    },
  };
}
