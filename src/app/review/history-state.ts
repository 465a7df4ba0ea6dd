/** This tab's edits. It imports no more than the first screen may load: `history.ts` makes them. */
import { create } from 'zustand';
import type { Message } from '../../corpus/problem.ts';
import type { Edit } from '../../review/edit.ts';
import type { PageAddress } from './open-page.ts';

/** A change to one page. */
export interface Step extends PageAddress {
  readonly edit: Edit;
  /** The attributes that the page is done for, where that changes. Undefined is not done. */
  readonly finished?: { readonly before?: readonly string[]; readonly after?: readonly string[] };
}

/** What one undo takes back: steps on different pages of one category. */
export interface Entry {
  readonly steps: readonly Step[];
  /** Whether it was made in the review of a page, and not in a view that lists spans. */
  readonly inPage: boolean;
}

export interface History {
  /** Each holds the entry that undoes, or redoes, with the nearest last. */
  readonly undo: readonly Entry[];
  readonly redo: readonly Entry[];
  /** On screen, but not yet in the database. Each is written whole, and in order. */
  readonly unsaved: readonly (readonly Step[])[];
  /** Why the first of them could not be written. */
  readonly failure?: Message;
  /** A step was dropped, because another tab had changed its span. */
  readonly overtaken?: boolean;
}

/** It lives as long as the tab, so that undo and unsaved work survive a change of page. */
export const useHistory = create<History>(() => ({ undo: [], redo: [], unsaved: [] }));

/** For after a merge or a deletion, when the steps name attributes or pages that have gone. */
export function clearHistory(): void {
  useHistory.setState({ undo: [], redo: [] });
}

/** For when the project has gone. Steps that could not be saved must not reach the next one. */
export function discardEdits(): void {
  useHistory.setState({ undo: [], redo: [], unsaved: [] }, true);
}
