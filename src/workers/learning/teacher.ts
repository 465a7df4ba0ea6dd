import type { Knowledge } from '../../extract/examples.ts';
import { knowledgeDigest } from '../../jobs/learning/knowledge-digest.ts';
import type { KnownPage } from '../../jobs/learning/online-learner.ts';
import { reviewedIds } from '../../jobs/stored-corpus.ts';
import { seededRandom, shuffled } from '../../model/random.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import { stateRows, summaryRows, type LearnerState } from '../../storage/learning-rows.ts';
import type { Suggester } from './suggester.ts';

/** Pages that turn out to have nothing new are passed over this many at a time. */
const CHECKED_AT_ONCE = 50;

/** Finds the pages with something new to teach, has them learnt, and stores the result. */
export class Teacher {
  /** Pages that may have changed since they last taught. */
  readonly unchecked = new Set<string>();
  private readonly store: DatabaseStore;
  private readonly suggester: Suggester;
  private state: LearnerState = { seen: new Map() };
  /** The state before the last update, if that was from one page. */
  private before?: { readonly id: string; readonly state: LearnerState };
  private toRehearse: string[] = [];

  constructor(store: DatabaseStore, suggester: Suggester) {
    this.store = store;
    this.suggester = suggester;
  }

  /** Looks over the whole category: at the start, and after an import or a change of attributes. */
  async survey(): Promise<void> {
    const { store } = this;
    const { category, model } = this.suggester.suggesting;
    this.state = (await stateRows.get(store.db, category.name, model?.manifest.id)) ?? {
      seen: new Map(),
    };
    const { seen } = this.state;
    const labelled = shuffled(await store.labelledIds(category.name), seededRandom());
    const reviewed = await reviewedIds(store, category.name);
    // A saved model is taken to know the imported labels.
    const unseen = [...reviewed, ...(model ? [] : labelled)].filter((id) => !seen.has(id));
    for (const id of [...unseen, ...seen.keys()]) this.unchecked.add(id);
    const taught = new Set([...seen.keys(), ...(model ? labelled : [])]);
    this.toRehearse = shuffled([...taught], seededRandom(seen.size));
  }

  /** What is rehearsed must speak of the attributes as they are now. */
  async reread(): Promise<void> {
    const { opened, corpus } = this.suggester;
    for (const page of [...(opened?.rehearsedPages.values() ?? [])]) {
      opened!.remember({ ...page, knowledge: await corpus.knowledge(page.id) });
    }
  }

  /** Reads one more of the pages that the model knows. Gives false if enough have been read. */
  async prepareRehearsal(signal: AbortSignal): Promise<boolean> {
    const id = this.toRehearse.at(-1);
    if (id === undefined) return false;
    const learner = await this.suggester.learner();
    if (!learner.wantsRehearsal) return false;
    const knowledge = await this.knowledgeOf(id);
    if (knowledge?.complete && !learner.rehearsedPages.has(id)) {
      learner.remember({ id, knowledge, reading: await this.suggester.read(id, signal) });
    }
    this.toRehearse.pop();
    return true;
  }

  /** One update, from as many of these pages as it has room for. Only their reading heeds `signal`. */
  async teach(ids: readonly string[], signal: AbortSignal, onLearning: () => void): Promise<void> {
    const pages: KnownPage[] = [];
    for (const id of ids.slice(0, CHECKED_AT_ONCE)) {
      const knowledge = await this.newsOf(id);
      if (knowledge) {
        onLearning();
        pages.push({ id, knowledge, reading: await this.suggester.read(id, signal) });
        if (!(await this.suggester.learner()).hasRoomAfter(pages)) break;
      } else this.unchecked.delete(id);
    }
    if (pages.length === 0) return;
    await this.update(pages);
    // A page that changed during the update stays to be checked.
    for (const { id } of pages) if (!(await this.newsOf(id))) this.unchecked.delete(id);
  }

  private async update(pages: readonly KnownPage[]): Promise<void> {
    const { suggester, before } = this;
    const learner = await suggester.learner();
    // A page that was marked done too early and then put right leaves no trace of the mistake.
    const isRetaken = before !== undefined && pages.some(({ id }) => id === before.id);
    const from = isRetaken ? before.state : this.state;
    if (isRetaken) learner.reset(suggester.suggesting.category, from.learnt);
    const hasLearnt = learner.learn(pages);
    const seen = new Map(from.seen);
    for (const { id, knowledge } of pages)
      seen.set(id, knowledgeDigest(knowledge, suggester.corpus));
    this.state = { learnt: hasLearnt ? learner.save() : from.learnt, seen };
    this.before = pages.length === 1 ? { id: pages[0].id, state: from } : undefined;
    await this.save(hasLearnt || isRetaken);
  }

  private async save(isChanged: boolean): Promise<void> {
    const { store, state, suggester } = this;
    const { db } = store;
    const { category, model } = suggester.suggesting;
    const summary = state.learnt && { revision: crypto.randomUUID(), pages: state.seen.size };
    await db.transaction('rw', db.categories, db.derived, async () => {
      await stateRows.put(db, category.name, state, model?.manifest.id);
      if (isChanged) await summaryRows.put(db, category.name, summary, model?.manifest.id);
    });
    if (isChanged) suggester.hasLearnt(summary);
  }

  /** What is known of a page, if the model has not learnt just that. */
  private async newsOf(id: string): Promise<Knowledge | undefined> {
    const { corpus, suggesting } = this.suggester;
    const knowledge = await this.knowledgeOf(id);
    if (!knowledge) return undefined;
    const seen = this.state.seen.get(id);
    if (seen !== undefined)
      return seen === knowledgeDigest(knowledge, corpus) ? undefined : knowledge;
    const isReviewed =
      (await this.store.finished(corpus.category, id)) !== undefined ||
      (await this.store.decisions(corpus.category, id)).length > 0;
    return isReviewed || (!suggesting.model && knowledge.complete) ? knowledge : undefined;
  }

  /** Undefined for labels that still wait for their page. */
  private async knowledgeOf(id: string): Promise<Knowledge | undefined> {
    const { corpus } = this.suggester;
    return (await this.store.summary(corpus.category, id)) && corpus.knowledge(id);
  }
}
