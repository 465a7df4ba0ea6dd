/** Finds the pages that a model would learn most from, at a cost that no category's size changes. */
import { shuffled, type Random } from '../../model/random.ts';
import type { Reading } from './starting-model.ts';

/** The words that one round reads: seconds of work for `lite`, and for BERT. */
const ROUND_WORDS = { lite: 100_000, bert: 12_000 };
const MOST_RANKED = 200;

/**
 * One round takes turns between the best pages so far, whose doubts may have been settled since,
 * and others that are drawn by lot. So the best of a growing sample stay on top.
 */
export class RankingRound {
  private readonly earlier: readonly string[];
  private readonly waiting: string[];
  private readonly doubts = new Map<string, number>();
  private spent = 0;

  constructor(candidates: readonly string[], ranked: readonly string[], random: Random) {
    const [wanted, known] = [new Set(candidates), new Set(ranked)];
    this.earlier = ranked.filter((id) => wanted.has(id));
    const unknown = candidates.filter((id) => !known.has(id));
    const drawn = shuffled(unknown, random).slice(0, MOST_RANKED);
    this.waiting = Array.from({ length: MOST_RANKED }, (_, at) => [this.earlier[at], drawn[at]])
      .flat()
      .filter((id) => id !== undefined)
      .reverse();
  }

  /** The page to weigh next, or undefined once the round is over. */
  get next(): string | undefined {
    return this.spent < 1 ? this.waiting.at(-1) : undefined;
  }

  weigh({ page, vectors }: Reading, doubt: number): void {
    this.doubts.set(this.waiting.pop()!, doubt);
    this.spent += page.words.length / ROUND_WORDS[vectors.length > 0 ? 'bert' : 'lite'];
  }

  /** The best first. */
  get ranked(): string[] {
    const weighed = [...this.doubts].sort((a, b) => b[1] - a[1]).map(([id]) => id);
    return [...new Set([...weighed, ...this.earlier])].slice(0, MOST_RANKED);
  }
}
