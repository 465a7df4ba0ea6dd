import { RankingRound } from '../../jobs/learning/page-ranking.ts';
import { seededRandom } from '../../model/random.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import { rankedRow } from '../../storage/learning-rows.ts';
import type { Suggester } from './suggester.ts';

/** Keeps the queue in the order of what the model would learn, with one round after each update. */
export class QueueKeeper {
  private readonly store: DatabaseStore;
  private readonly suggester: Suggester;
  private readonly passed = new Set<string>();
  private round?: RankingRound;
  /** The suggestions that the last round began with. */
  private rankedFor?: string;

  constructor(store: DatabaseStore, suggester: Suggester) {
    this.store = store;
    this.suggester = suggester;
  }

  /** A page that was left undone goes to the back, or it would come up again and again. */
  pass(id: string): void {
    this.passed.add(id);
  }

  forget(): void {
    this.round = this.rankedFor = undefined;
  }

  /**
   * Weighs one page, and gives false if there is none to weigh. The pages that `pinned` gives keep
   * their places at the head, since they are open or have been read ahead.
   */
  async step(pinned: () => readonly string[], signal: AbortSignal): Promise<boolean> {
    const { suggester, store } = this;
    const { category, source, stamp = source } = suggester.suggesting;
    if (!this.round) {
      if (this.rankedFor === stamp) return false;
      this.rankedFor = stamp;
      const ranked = (await rankedRow.get(store.db, category.name)) ?? [];
      const random = seededRandom(this.passed.size, ranked.length);
      this.round = new RankingRound(await this.candidates(category.name), ranked, random);
    }
    const { round } = this;
    if (round.next !== undefined) {
      const reading = await suggester.read(round.next, signal);
      round.weigh(reading, (await suggester.learner()).doubt(reading));
      return true;
    }
    const ranked = round.ranked.filter((id) => !this.passed.has(id));
    await rankedRow.put(store.db, category.name, [...new Set([...pinned(), ...ranked])]);
    this.round = undefined;
    return true;
  }

  private async candidates(category: string): Promise<string[]> {
    const { store, passed } = this;
    const done = new Set([
      ...(await store.labelledIds(category)),
      ...(await store.finishedIds(category)),
    ]);
    return (await store.listedIds(category)).filter((id) => !done.has(id) && !passed.has(id));
  }
}
