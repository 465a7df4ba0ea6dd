import { create } from 'zustand';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { Decision } from '../../review/decision.ts';
import { applyEdit, fits, focusOf, invert, type Edit } from '../../review/edit.ts';
import { navigate } from '../route.ts';
import { store } from '../store.ts';
import { samePage, showDecisions, type PageAddress } from './open-page.ts';
import { select } from './view.ts';

interface Step extends PageAddress {
  readonly edit: Edit;
}

interface History {
  /** Each holds the step that undoes, or redoes, with the nearest last. */
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
  /** On screen, but not yet in the database. They are written in order. */
  readonly unsaved: readonly Step[];
  /** Why the first unsaved step could not be written. */
  readonly failure?: Message;
  /** The last step was dropped, because another tab had changed its span. */
  readonly overtaken?: boolean;
}

/** It lives as long as the tab, so that undo and unsaved work survive a change of page. */
export const useHistory = create<History>(() => ({ undo: [], redo: [], unsaved: [] }));

export function perform({ category, pageId }: PageAddress, edit: Edit): void {
  if (edit.length === 0) return;
  const step = { category, pageId, edit };
  useHistory.setState(({ undo }) => ({ undo: [...undo, inverse(step)], redo: [] }));
  take(step);
}

/** Undoes or redoes one step, and goes to its page so that nothing changes out of sight. */
export function travel(from: 'undo' | 'redo'): void {
  const history = useHistory.getState();
  const step = history[from].at(-1);
  if (!step) return;
  const to = from === 'undo' ? 'redo' : 'undo';
  useHistory.setState({
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], inverse(step)],
  });
  take(step);
  navigate({ category: step.category, pageId: step.pageId });
}

let saving = false;

/** Writes the unsaved steps. After a failure they stay, and the next call tries again. */
export async function save(): Promise<void> {
  if (saving) return;
  saving = true;
  addEventListener('beforeunload', askBeforeLeaving);
  try {
    for (let step; (step = useHistory.getState().unsaved.at(0));) {
      const decisions = await write(step);
      if (decisions) showDecisions(step, decisions);
      else forget(step);
      useHistory.setState(({ unsaved }) => ({ unsaved: unsaved.slice(1), failure: undefined }));
    }
    removeEventListener('beforeunload', askBeforeLeaving);
  } catch (error) {
    useHistory.setState({ failure: messageOf(error) });
  } finally {
    saving = false;
  }
}

function take(step: Step): void {
  useHistory.setState(({ unsaved }) => ({ unsaved: [...unsaved, step], overtaken: false }));
  select(step, focusOf(step.edit));
  void save();
}

/** Gives the page's decisions after the step, or undefined if it no longer fits them. */
function write({ category, pageId, edit }: Step): Promise<Decision[] | undefined> {
  return store.db.transaction('rw', store.db.decisions, async () => {
    const decisions = await store.decisions(category, pageId);
    if (!fits(decisions, edit)) return undefined;
    const changes = edit.map(({ key, after }) => ({ key, decision: after }));
    await store.writeDecisions(category, pageId, changes);
    return applyEdit(decisions, edit);
  });
}

/** Takes the spans of a dropped step out of the history, which no longer describes them. */
function forget(dropped: Step): void {
  const keys = new Set(dropped.edit.map(({ key }) => key));
  const holds = (step: Step): boolean =>
    !samePage(step, dropped) || !step.edit.some(({ key }) => keys.has(key));
  useHistory.setState(({ undo, redo }) => ({
    undo: undo.filter(holds),
    redo: redo.filter(holds),
    overtaken: true,
  }));
}

function inverse(step: Step): Step {
  return { ...step, edit: invert(step.edit) };
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  event.preventDefault();
}
