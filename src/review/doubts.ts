import type { Suggestion } from '../corpus/span.ts';
import { submittedSpans, type Annotations } from './merge.ts';

export interface Doubt extends Suggestion {
  readonly pageId: string;
}

/** One attribute's suggestions that nobody has decided. */
export interface Doubts {
  count: number;
  /** The least confident of them, in that order. */
  first: Doubt[];
}

/** Gathers each attribute's most doubtful suggestions, in memory that does not grow with the pages. */
export class DoubtCollector {
  private readonly limit: number;
  /** A suggestion as confident as its attribute's `bar` can no longer be among the first. */
  private readonly found = new Map<string, Doubts & { bar: number }>();

  constructor(limit: number) {
    this.limit = limit;
  }

  add(pageId: string, annotations: Annotations): void {
    const { labels, decisions, finished, suggestions } = annotations;
    // Most pages are untouched, and merging would take most of the time.
    const isUntouched = labels.length + decisions.length === 0 && !finished;
    for (const open of isUntouched ? suggestions : submittedSpans(annotations).suggested) {
      let doubts = this.found.get(open.attribute);
      if (!doubts)
        this.found.set(open.attribute, (doubts = { count: 0, first: [], bar: Infinity }));
      doubts.count++;
      if (open.confidence >= doubts.bar) continue;
      if (doubts.first.push({ ...open, pageId }) < 2 * this.limit) continue;
      doubts.first = this.leastConfident(doubts.first);
      doubts.bar = doubts.first.at(-1)!.confidence;
    }
  }

  byAttribute(): Map<string, Doubts> {
    return new Map(
      Array.from(this.found, ([attribute, { count, first }]) => [
        attribute,
        { count, first: this.leastConfident(first) },
      ]),
    );
  }

  /** Equals keep the order in which they came. */
  private leastConfident(doubts: Doubt[]): Doubt[] {
    return doubts.sort((a, b) => a.confidence - b.confidence).slice(0, this.limit);
  }
}
