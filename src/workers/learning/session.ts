/** The background work for one category and one saved model, a step at a time, the most urgent first. */
import { Dexie, type ObservabilitySet } from 'dexie';
import type { Suggestion } from '../../corpus/span.ts';
import type { Host } from '../../jobs/job.ts';
import { changedPages, changesAny } from '../../storage/changed-pages.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import {
  isUpToDate,
  readSuggesting,
  sweepSuggestions,
  type Suggesting,
} from '../../storage/suggesting.ts';
import type { Focus, LearnerStatus } from './protocol.ts';
import { QueueKeeper } from './queue-keeper.ts';
import { Suggester } from './suggester.ts';
import { Teacher } from './teacher.ts';

export interface SessionContext {
  readonly store: DatabaseStore;
  readonly host: Host;
  readonly category: string;
  readonly modelId?: string;
  report(change: LearnerStatus): void;
  /** Whether an import, a training or a prediction needs the processor more. */
  isJobRunning(): Promise<boolean>;
}

const WATCHED = [
  'categories',
  'shownResults',
  'derived',
  'pages',
  'labels',
  'decisions',
  'finished',
];
/** Between two looks at the database while idle, and while a job runs. */
const REST_MS = { idle: 200, job: 1000 };
type Rest = keyof typeof REST_MS;

export class LearningSession {
  private readonly context: SessionContext;
  private readonly suggester: Suggester;
  private readonly teacher: Teacher;
  private readonly queue: QueueKeeper;
  private focus: Focus = { turn: 0, upcoming: [] };
  /** The page that was open before, which teaches before the next gets its suggestions. */
  private left?: string;
  /** The open page and the user's choices, as they were when it last got suggestions. */
  private settled = '';
  private known = { attributes: '', stamp: '' };
  /** Whether pages have come or changed since the last survey. */
  private isImported = false;
  private errand = new AbortController();
  private readingAhead?: string;
  private isWritten = false;
  private wake = (): void => {};
  private readonly questions: (() => Promise<void>)[] = [];

  constructor(context: SessionContext) {
    const { store, host } = context;
    this.context = context;
    this.suggester = new Suggester(store, host, {
      signal: new AbortController().signal,
      report: () => {},
    });
    this.teacher = new Teacher(store, this.suggester);
    this.queue = new QueueKeeper(store, this.suggester);
  }

  look(focus: Focus): void {
    const { open } = this.focus;
    this.focus = focus;
    if (open !== focus.open && open !== undefined) {
      this.left = open;
      this.settled = '';
      this.teacher.unchecked.add(open);
      this.queue.pass(open);
    }
    if (focus.isAwaited && focus.open !== undefined) this.teacher.unchecked.add(focus.open);
    const isWanted = [open, focus.open].includes(this.readingAhead ?? '');
    if (open !== focus.open && !isWanted) this.errand.abort();
    this.wake();
  }

  /** Every span that is possible on a page. None while a result set shows, or without a CRF. */
  possibilities(id: string): Promise<Suggestion[]> {
    const { suggester, context } = this;
    return new Promise((resolve) => {
      this.questions.push(async () => {
        const showsResult = await context.store.db.shownResults.get(context.category);
        if (showsResult || !suggester.canLearn || !suggester.suggesting.source) return resolve([]);
        const reading = await suggester.read(id, new AbortController().signal, true);
        resolve((await suggester.learner()).possibilities(reading));
      });
      if (this.readingAhead !== id) this.errand.abort();
      this.wake();
    });
  }

  /** Goes on until `signal` ends it, or a step fails. */
  async run(signal: AbortSignal): Promise<void> {
    const onWrite = (parts: ObservabilitySet): void => this.notice(parts);
    Dexie.on('storagemutated', onWrite);
    try {
      while (!signal.aborted) {
        const { focus } = this;
        this.errand = new AbortController();
        this.readingAhead = undefined;
        this.isWritten = false;
        const outcome = await this.step(focus, this.errand.signal).catch((error) => {
          if (error !== this.errand.signal.reason) throw error;
        });
        if (outcome === 'idle' || outcome === 'job') await this.rest(focus, outcome, signal);
      }
    } finally {
      Dexie.on.storagemutated.unsubscribe(onWrite);
    }
  }

  private async rest(focus: Focus, why: Rest, signal: AbortSignal): Promise<void> {
    this.context.report({ activity: undefined });
    while (this.focus === focus && this.questions.length === 0 && !signal.aborted) {
      await new Promise<void>((resume) => setTimeout((this.wake = resume), REST_MS[why]));
      if (this.isWritten || why === 'job') return;
    }
  }

  private notice(parts: ObservabilitySet): void {
    const {
      store: { db },
      category,
    } = this.context;
    this.isWritten ||= changesAny(db, parts, WATCHED);
    const decided = changedPages(db, category, parts, [db.decisions, db.finished]);
    const imported = changedPages(db, category, parts, [db.pages]);
    if (decided !== 'all') for (const id of decided) this.teacher.unchecked.add(id);
    this.suggester.forget(imported);
    this.isImported ||= decided === 'all' || imported === 'all' || imported.length > 0;
  }

  private async step(focus: Focus, signal: AbortSignal): Promise<Rest | void> {
    const { store, category, modelId, report, isJobRunning } = this.context;
    const { suggester, teacher } = this;
    const { turn, open, isAwaited } = focus;
    const now = await readSuggesting(store, category);
    // The app ends this session when the model changes.
    if (!now || now.model?.manifest.id !== modelId) return 'idle';
    const isBusy = !isAwaited && (await isJobRunning());
    await this.follow(now, isBusy);
    const shown = (await store.db.shownResults.get(category)) ? undefined : open;
    const isUnderWay = open !== undefined && !isAwaited && !(await store.finished(category, open));
    if (this.focus !== focus) return;

    // A page teaches once it is done or left, and not after every key.
    if (isUnderWay) teacher.unchecked.delete(open);
    const { left } = this;
    if (left !== undefined) {
      if (now.learns && teacher.unchecked.has(left)) await this.teach([left], signal);
      if (this.left === left) this.left = undefined;
      return;
    }
    if (shown !== undefined && now.source && (await this.needsSuggestions(now, shown))) {
      report({ activity: 'suggesting' });
      this.readingAhead = shown;
      return void (await suggester.suggest(shown, signal));
    }
    const lessons = now.learns ? [...teacher.unchecked] : [];
    const awaitsFirstLesson = shown !== undefined && !now.source && lessons.length > 0 && !isBusy;
    if (!awaitsFirstLesson) report({ suggestedTurn: turn });
    if (lessons.length === 0) report({ learntTurn: turn });
    if (this.questions.length > 0) return this.questions.shift()!();
    if (isBusy) return 'job';

    const prepares = shown !== undefined && now.source !== undefined && !isAwaited;
    if (prepares && now.learns && (await this.prepare(now, [shown, ...focus.upcoming], signal)))
      return;
    if (lessons.length > 0) return this.teach(lessons, signal);
    if (!prepares || now.order !== 'learning' || !suggester.canLearn) return 'idle';
    report({ activity: 'preparing' });
    if (!(await this.queue.step(() => this.pinned(), signal))) return 'idle';
  }

  /** One step towards the next update being quick. Gives false if all is ready. */
  private async prepare(
    now: Suggesting,
    ids: readonly string[],
    signal: AbortSignal,
  ): Promise<boolean> {
    const { suggester, context } = this;
    context.report({ activity: 'preparing' });
    for (const id of ids) {
      const isDue = id !== ids[0] && !(await isUpToDate(context.store, now, id));
      if (!isDue && suggester.hasRead(id)) continue;
      this.readingAhead = id;
      await (isDue ? suggester.suggest(id, signal) : suggester.read(id, signal, true));
      return true;
    }
    return this.teacher.prepareRehearsal(signal);
  }

  private teach(ids: readonly string[], signal: AbortSignal): Promise<void> {
    const { teacher, context } = this;
    return teacher.teach(ids, signal, () =>
      context.report({ activity: 'learning', pagesLeft: teacher.unchecked.size }),
    );
  }

  /** Catches up with imports and with changes of attributes. The survey waits for an import's end. */
  private async follow(now: Suggesting, isBusy: boolean): Promise<void> {
    const { suggester, teacher, known } = this;
    await suggester.adopt(now);
    this.known = {
      attributes: JSON.stringify(now.category.attributes),
      stamp: `${now.learns}${now.stamp}`,
    };
    if (this.known.stamp !== known.stamp) await sweepSuggestions(this.context.store, now);
    const isEdited = this.known.attributes !== known.attributes;
    if (!isEdited && (!this.isImported || isBusy)) return;
    this.isImported = false;
    await suggester.reopen();
    await teacher.survey();
    await teacher.reread();
    this.queue.forget();
  }

  /** Once the open page has suggestions, only the user's own choices change them. */
  private async needsSuggestions(now: Suggesting, open: string): Promise<boolean> {
    const { store, category } = this.context;
    if (!(await store.summary(category, open))) return false;
    const choices = JSON.stringify([open, now.learns, now.rows]);
    if (this.settled === choices) return !(await store.shownSuggestions(category, open));
    if (!(await isUpToDate(store, now, open))) return true;
    this.settled = choices;
    return false;
  }

  private pinned(): string[] {
    const { open, upcoming } = this.focus;
    return open === undefined ? [] : [open, ...upcoming.slice(0, 1)];
  }
}
