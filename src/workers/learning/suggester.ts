import type { Suggestion } from '../../corpus/span.ts';
import type { PreparedPage } from '../../extract/prepare.ts';
import { prepareFor, tagPrepared, type Tagger } from '../../extract/tagger.ts';
import type { Corpus } from '../../jobs/corpus.ts';
import type { Host, JobControl } from '../../jobs/job.ts';
import { OnlineLearner, type Learnt } from '../../jobs/learning/online-learner.ts';
import { canLearnOn } from '../../jobs/learning/prior.ts';
import { openStartingModel, type Reading } from '../../jobs/learning/starting-model.ts';
import { openTagger } from '../../jobs/predict.ts';
import { openCorpus, unreviewedAttributes } from '../../jobs/stored-corpus.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import { stateRows } from '../../storage/learning-rows.ts';
import { isUpToDate, storeSuggestions, type Suggesting } from '../../storage/suggesting.ts';

/** The open page, the one before it and those that come next. */
const KEPT_READINGS = 6;

/** Makes and stores suggestions with one saved model, or none, and all that was learnt on top. */
export class Suggester {
  suggesting!: Suggesting;
  corpus!: Corpus;
  /** Absent until `learner` has been asked for. */
  opened?: OnlineLearner;
  private readonly store: DatabaseStore;
  private readonly host: Host;
  private readonly control: JobControl;
  private readonly readings = new Map<string, Reading>();
  private tagger?: Tagger;
  private ahead?: { readonly id: string; readonly page: Promise<PreparedPage> };
  /** What `opened` was last set up for. */
  private setUp = '';

  constructor(store: DatabaseStore, host: Host, control: JobControl) {
    this.store = store;
    this.host = host;
    this.control = control;
  }

  async adopt(suggesting: Suggesting): Promise<void> {
    this.suggesting = suggesting;
    this.corpus ??= await openCorpus(this.store, suggesting.category.name);
  }

  /** The learner holds what has just been stored, and need not read it back. */
  hasLearnt(summary: Suggesting['summary']): void {
    this.suggesting = { ...this.suggesting, summary };
    this.setUp = setUpOf(this.suggesting);
  }

  /** For pages whose text may have changed. */
  forget(ids: readonly string[] | 'all'): void {
    if (ids === 'all') this.readings.clear();
    else for (const id of ids) this.readings.delete(id);
  }

  /** After an import or a change of attributes. */
  async reopen(): Promise<void> {
    this.corpus = await openCorpus(this.store, this.suggesting.category.name);
  }

  get canLearn(): boolean {
    const { model } = this.suggesting;
    return !model || canLearnOn(model.manifest);
  }

  /** Loading a BERT takes seconds, so it waits until a page needs it. */
  async learner(): Promise<OnlineLearner> {
    const { suggesting, store, host, control } = this;
    if (this.opened && this.setUp === setUpOf(suggesting)) return this.opened;
    const start = this.opened?.start ?? (await openStartingModel(suggesting.model, host, control));
    const learnt = await readLearnt(store, suggesting);
    if (this.opened) this.opened.reset(suggesting.category, learnt);
    else this.opened = new OnlineLearner(start, suggesting.category, learnt);
    this.setUp = setUpOf(suggesting);
    return this.opened;
  }

  hasRead(id: string): boolean {
    return this.readings.has(id);
  }

  /** A page that is read only to rehearse or rank it does not push out those that are kept. */
  async read(id: string, signal: AbortSignal, keep = false): Promise<Reading> {
    const { start } = await this.learner();
    const reading = this.readings.get(id) ?? (await start.read(await this.corpus.page(id), signal));
    if (!keep) return reading;
    this.readings.delete(id);
    this.readings.set(id, reading);
    if (this.readings.size > KEPT_READINGS) this.readings.delete([...this.readings.keys()][0]);
    return reading;
  }

  /** Keeps the page's reading, for learning from it. Gives false if another model has become current. */
  async suggest(id: string, signal: AbortSignal): Promise<boolean> {
    if (!this.canLearn) return this.predict(id, signal);
    const reading = await this.read(id, signal, true);
    const learner = await this.learner();
    const { store, suggesting } = this;
    // The saved model's own are wanted too: to submit them alone, and for when learning is off.
    const own = { ...suggesting, source: suggesting.model?.manifest.id, stamp: undefined };
    if (own.source !== undefined && !(await isUpToDate(store, own, id))) {
      if (!(await storeSuggestions(store, own, id, learner.start.suggest(reading)))) return false;
    }
    if (!suggesting.stamp) return true;
    const suggestions = await this.withoutLabelled(id, learner.suggest(reading));
    return storeSuggestions(store, suggesting, id, suggestions);
  }

  /** As `suggest`, for many pages. A saved model alone is quicker with its heads in its graph. */
  async predict(id: string, signal: AbortSignal, nextId?: string): Promise<boolean> {
    const { store, suggesting, host, control } = this;
    if (suggesting.stamp) return this.suggest(id, signal);
    this.tagger ??= await openTagger(suggesting.model!, host, control);
    const { tagger } = this;
    const prepare = async (one: string): Promise<PreparedPage> =>
      prepareFor(tagger, await this.corpus.page(one));
    const page = await (this.ahead?.id === id ? this.ahead.page : prepare(id));
    // While a GPU reads this page, the CPU has nothing else to do. A failure waits for its turn.
    this.ahead = nextId === undefined ? undefined : { id: nextId, page: prepare(nextId) };
    this.ahead?.page.catch(() => undefined);
    const suggestions = await tagPrepared(tagger, page, signal);
    return storeSuggestions(store, suggesting, id, suggestions);
  }

  /** A few pages' learning is no judge of imported labels. It suggests only what they leave open. */
  private async withoutLabelled(id: string, suggestions: Suggestion[]): Promise<Suggestion[]> {
    const { model, category } = this.suggesting;
    if (model || (await this.store.summary(category.name, id))?.role !== 'labelled')
      return suggestions;
    const open = unreviewedAttributes(category, true);
    return suggestions.filter(({ attribute }) => open.includes(attribute));
  }
}

async function readLearnt(
  store: DatabaseStore,
  { category, model, summary }: Suggesting,
): Promise<Learnt | undefined> {
  return summary && (await stateRows.get(store.db, category.name, model?.manifest.id))?.learnt;
}

function setUpOf(suggesting: Suggesting): string {
  return JSON.stringify([suggesting.category.attributes, suggesting.summary?.revision]);
}
