import { messageOf } from '../../corpus/problem.ts';
import { afterMerges } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { applyEdit, fits, focusOf, invert, type Edit } from '../../review/edit.ts';
import type { Annotations } from '../../review/merge.ts';
import { parseRoute } from '../route.ts';
import { store } from '../store.ts';
import { useHistory, type Entry, type History, type Step } from './history-state.ts';
import { samePage, showDecided, type Decided, type PageAddress } from './open-page.ts';
import { goToPage, select } from './view.ts';

export function perform({ category, pageId }: PageAddress, edit: Edit): void {
  performAll([{ category, pageId, edit }]);
}

/** Changes any number of pages, with one undo. Undoing it in a page's review shows the first. */
export function performAll(wanted: readonly Step[]): void {
  const steps = wanted.filter(({ edit, finished }) => edit.length > 0 || finished);
  if (steps.length === 0) return;
  const undone = { steps: steps.map(inverse), inPage: isReviewingPage() };
  useHistory.setState(({ undo }) => ({ undo: [...undo, undone], redo: [] }));
  take(steps);
}

/**
 * Undoes or redoes, and gives the steps that it took. It goes to their page so that nothing changes
 * out of sight, except among the views that list spans, which show the change themselves.
 */
export function travel(from: 'undo' | 'redo'): readonly Step[] {
  const history = useHistory.getState();
  const entry = history[from].at(-1);
  if (!entry) return [];
  const { steps, inPage } = entry;
  const to = from === 'undo' ? 'redo' : 'undo';
  useHistory.setState({
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], { steps: steps.map(inverse), inPage }],
  });
  take(steps);
  if (inPage || isReviewingPage()) goToPage(steps[0]);
  return steps;
}

/** What is stored of a page, as it will be once the `unsaved` steps are written. */
export function afterUnsaved<Stored extends Pick<Annotations, 'decisions' | 'finished'>>(
  address: PageAddress,
  stored: Stored,
  unsaved: History['unsaved'],
): Stored {
  const steps = unsaved.flat().filter((step) => samePage(step, address));
  if (steps.length === 0) return stored;
  const edit = steps.flatMap((step) => step.edit);
  const last = steps.findLast((step) => step.finished)?.finished;
  return {
    ...stored,
    decisions: applyEdit(stored.decisions, edit),
    finished: last ? last.after : stored.finished,
  };
}

let saving: Promise<void> | undefined;

/** Writes the unsaved steps. After a failure they stay, and the next call tries again. */
export function save(): Promise<void> {
  if (useHistory.getState().unsaved.length > 0) saving ??= writeUnsaved();
  return saving ?? Promise.resolve();
}

async function writeUnsaved(): Promise<void> {
  addEventListener('beforeunload', askBeforeLeaving);
  try {
    for (let steps; (steps = useHistory.getState().unsaved.at(0));) {
      const written = await write(steps);
      steps.forEach((step, nth) => (written[nth] ? showDecided(step, written[nth]) : forget(step)));
      useHistory.setState(({ unsaved }) => ({ unsaved: unsaved.slice(1), failure: undefined }));
    }
  } catch (error) {
    useHistory.setState({ failure: messageOf(error) });
  } finally {
    saving = undefined;
  }
}

function isReviewingPage(): boolean {
  return parseRoute(location.hash).view === 'pages';
}

function take(steps: readonly Step[]): void {
  useHistory.setState(({ unsaved }) => ({ unsaved: [...unsaved, steps], overtaken: false }));
  const [first] = steps;
  if (first.edit.length > 0 && !first.finished) select(first, focusOf(first.edit));
  void save();
}

/** Gives each page as its step leaves it, or undefined where the step no longer fits. */
async function write(steps: readonly Step[]): Promise<(Decided | undefined)[]> {
  const { db } = store;
  return db.transaction('rw', db.categories, db.decisions, db.finished, async () => {
    const schema = await store.category(steps[0].category);
    return Promise.all(
      steps.map(async ({ category, pageId: id, edit, finished }) => {
        const decisions = await store.decisions(category, id);
        if (!schema || !isInUse(schema, edit) || !fits(decisions, edit)) return undefined;
        const changes = edit.map(({ key, after }) => ({ key, decision: after }));
        await store.writeDecisions(category, id, changes);
        if (finished?.after) await db.finished.put({ category, id, attributes: finished.after });
        else if (finished) await db.finished.delete([category, id]);
        const done = await store.finished(category, id);
        return { decisions: applyEdit(decisions, edit), finished: done };
      }),
    );
  });
}

/** False if another tab has since merged or deleted an attribute that the edit would store. */
function isInUse(schema: Category, edit: Edit): boolean {
  const stored = edit.flatMap(({ after }) => after ?? []);
  const current = afterMerges(schema, stored);
  return stored.every(({ attribute }, nth) => attribute === current[nth]?.attribute);
}

/** Takes the spans of a dropped step out of the history, which no longer describes them. */
function forget(dropped: Step): void {
  const keys = new Set(dropped.edit.map(({ key }) => key));
  const holds = (step: Step): boolean =>
    !samePage(step, dropped) || !step.edit.some(({ key }) => keys.has(key));
  const pruned = (entries: readonly Entry[]): Entry[] =>
    entries
      .map((entry) => ({ ...entry, steps: entry.steps.filter(holds) }))
      .filter(({ steps }) => steps.length > 0);
  useHistory.setState(({ undo, redo }) => ({
    undo: pruned(undo),
    redo: pruned(redo),
    overtaken: true,
  }));
}

function inverse({ category, pageId, edit, finished }: Step): Step {
  return {
    category,
    pageId,
    edit: invert(edit),
    finished: finished && { before: finished.after, after: finished.before },
  };
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  if (useHistory.getState().unsaved.length > 0) event.preventDefault();
}
