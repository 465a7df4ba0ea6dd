/** Suggests, and learns from a few pages at a time while it rehearses earlier ones. */
import type { Suggestion } from '../../corpus/span.ts';
import { fromThreshold, proposalsOf, suggestOnce } from '../../extract/calibration.ts';
import { CRF_COLUMNS } from '../../extract/crf.ts';
import { examplesOf, onlyOf, reviewedAttributes, type Knowledge } from '../../extract/examples.ts';
import { OnlineHeads, type Drill, type SavedHead } from '../../extract/online-heads.ts';
import type { Candidate } from '../../extract/tags.ts';
import type { Calibration } from '../../model/manifest.ts';
import { seededRandom, shuffled, type Random } from '../../model/random.ts';
import type { Category } from '../store.ts';
import { Prior } from './prior.ts';
import type { Reading, StartingModel } from './starting-model.ts';

export interface KnownPage {
  readonly id: string;
  readonly reading: Reading;
  readonly knowledge: Knowledge;
}

/** All that has been learnt on top of one saved model. */
export interface Learnt {
  readonly heads: ReadonlyMap<string, SavedHead>;
  /** The attributes that some page was reviewed for. */
  readonly reviewed: readonly string[];
  /** The headers of the infobox rows that people have gone against. */
  readonly overruled?: readonly string[];
  readonly updates: number;
}

/** The words that are kept to rehearse. BERT's are costly to compute, and large to hold. */
const REHEARSED_WORDS = { lite: 100_000, bert: 20_000 };
/** What one update may cost, in words times columns: a fraction of a second. */
const UPDATE_WORK = 2_000_000;
const MOST_PASSES = 4;
/** A product with this much of a vector takes as long as the features and the CRF. */
const WIDTH_PER_WORK = 150;
const POSSIBILITIES = { floor: 0.00005, most: 3000 };
const LEAST_DOUBT = 0.01;

export class OnlineLearner {
  readonly start: StartingModel;
  private prior!: Prior;
  private heads!: OnlineHeads;
  private reviewed!: Set<string>;
  private overruled!: Set<string>;
  private updates = 0;
  private readonly rehearsed = new Map<string, KnownPage & { drills?: Drill[] }>();

  constructor(start: StartingModel, category: Category, learnt?: Learnt) {
    this.start = start;
    this.reset(category, learnt);
  }

  /** Goes on from `learnt`, for the category's attributes as they are now. */
  reset(category: Category, learnt: Learnt | undefined): void {
    this.prior = new Prior(this.start, category);
    const { plan } = this.prior;
    this.heads = new OnlineHeads(plan, learnt?.heads);
    const inherited = plan.attributes.filter((_, at) => plan.inherited[at] !== undefined);
    this.reviewed = new Set([...inherited, ...(learnt?.reviewed ?? [])]);
    this.overruled = new Set(learnt?.overruled);
    this.updates = learnt?.updates ?? 0;
    this.dropDrills();
  }

  save(): Learnt {
    return {
      heads: this.heads.save(),
      reviewed: [...this.reviewed],
      overruled: [...this.overruled],
      updates: this.updates,
    };
  }

  suggest(reading: Reading): Suggestion[] {
    const candidates = this.heads.candidates(reading.page, this.logits(reading));
    return this.place(reading, candidates, this.prior.calibration);
  }

  /** Every span that is at all possible, whatever the threshold, the surest first. */
  possibilities(reading: Reading): Suggestion[] {
    const found = this.heads.possibilities(reading.page, this.logits(reading), POSSIBILITIES.floor);
    return this.place(reading, found, fromThreshold(this.prior.calibration, 0))
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, POSSIBILITIES.most);
  }

  /** How much a review of the page would teach: the summed variance of its possible spans. */
  doubt(reading: Reading): number {
    return this.heads
      .possibilities(reading.page, this.logits(reading), LEAST_DOUBT)
      .reduce((sum, { probability }) => sum + probability * (1 - probability), 0);
  }

  get rehearsedPages(): ReadonlyMap<string, KnownPage> {
    return this.rehearsed;
  }

  get wantsRehearsal(): boolean {
    const words = wordsOf([...this.rehearsed.values()]);
    return words < REHEARSED_WORDS[this.start.width > 0 ? 'bert' : 'lite'];
  }

  /** Keeps a page to rehearse. Once there are enough, others make way for it by lot. */
  remember(page: KnownPage): void {
    this.rehearsed.delete(page.id);
    const others = shuffled([...this.rehearsed.keys()], seededRandom(this.updates));
    while (!this.wantsRehearsal) this.rehearsed.delete(others.pop()!);
    this.rehearsed.set(page.id, { ...page });
  }

  /** Whether the pages are few enough for one update to learn another too. */
  hasRoomAfter(pages: readonly KnownPage[]): boolean {
    return wordsOf(pages) * MOST_PASSES < this.updateWords;
  }

  /** Gives false if the pages had nothing to teach. */
  learn(pages: readonly KnownPage[]): boolean {
    const known = pages.map(({ knowledge }) => knowledge);
    const before = this.reviewed.size;
    for (const name of reviewedAttributes(known, this.prior.plan.attributes))
      this.reviewed.add(name);
    if (this.reviewed.size > before) this.dropDrills();
    for (const { id, reading, knowledge } of pages) {
      this.rehearsed.delete(id);
      for (const header of this.prior.overruledRows(reading, knowledge)) this.overruled.add(header);
    }
    // With no attribute reviewed, rejections alone would only teach that nothing is a value.
    const fresh = this.reviewed.size > 0 ? pages.flatMap((page) => this.drillsOf(page)) : [];
    if (fresh.length > 0) {
      if (this.heads.isFull) this.heads = new OnlineHeads(this.prior.plan, this.heads.save());
      const old = [...this.rehearsed.values()].flatMap(
        (page) => (page.drills ??= this.drillsOf(page)),
      );
      const random = seededRandom(++this.updates);
      const course = this.course(fresh, old, random);
      this.heads.admit(course);
      const beliefs = new Map(
        [...new Set(course)].map((drill) => [drill, this.heads.beliefs(drill)]),
      );
      for (const drill of course) this.heads.practise(drill, beliefs.get(drill)!, random);
    }
    for (const page of pages) this.remember(page);
    return fresh.length > 0;
  }

  private get updateWords(): number {
    return UPDATE_WORK / (this.heads.columns * (1 + this.start.width / WIDTH_PER_WORK));
  }

  /** The new passages a few times over, mixed with as many old ones as the update can afford. */
  private course(fresh: readonly Drill[], old: readonly Drill[], random: Random): Drill[] {
    const words = fresh.reduce((sum, { gaps }) => sum + gaps.length, 0);
    const passes = Math.min(Math.ceil(this.updateWords / 2 / words), MOST_PASSES);
    const drills = Array.from({ length: passes }, () => fresh).flat();
    let room = Math.max(this.updateWords - passes * words, this.updateWords / 2);
    for (const drill of shuffled(old, random)) {
      if ((room -= drill.gaps.length) < 0) break;
      drills.push(drill);
    }
    return shuffled(drills, random);
  }

  private drillsOf({ reading, knowledge }: KnownPage): Drill[] {
    const { page, vectors } = reading;
    const { attributes, width } = this.prior.plan;
    const columns = attributes.length * CRF_COLUMNS;
    const logits = this.prior.logits(reading);
    const passages = new Map(page.passages.map((passage) => [passage.ids, passage]));
    return examplesOf(page, onlyOf(knowledge, this.reviewed), attributes).map((example) => {
      const { start, end } = passages.get(example.ids)!;
      return {
        ...example,
        logits: logits.subarray(start * columns, end * columns),
        vectors: vectors.subarray(start * width, end * width),
      };
    });
  }

  private dropDrills(): void {
    for (const page of this.rehearsed.values()) page.drills = undefined;
  }

  private logits(reading: Reading): Float32Array {
    if (this.updates === 0) return this.prior.logits(reading);
    const logits = this.prior.logits(reading, (header) => !this.overruled.has(header));
    return this.heads.project(logits, reading.vectors);
  }

  private place({ page }: Reading, found: Candidate[], calibration: Calibration): Suggestion[] {
    const proposals = proposalsOf(page, found, this.prior.plan.attributes);
    return suggestOnce(proposals, calibration);
  }
}

function wordsOf(pages: readonly KnownPage[]): number {
  return pages.reduce((sum, { reading }) => sum + reading.page.words.length, 0);
}
