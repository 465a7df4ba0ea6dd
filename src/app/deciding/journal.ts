/**
 * Views that decide spans of many pages read each page once, and lay this tab's later steps over
 * what they read. Nothing then moves under the cursor, and no key waits for the database.
 */
import { create } from 'zustand';
import { useHistory, type Step } from '../review/history-state.ts';

export type Journal = readonly (readonly Step[])[];

/** Every step taken, undone or redone in this tab, in order. */
export const useJournal = create<{ journal: Journal; conflicts: number }>(() => ({
  journal: useHistory.getState().unsaved,
  conflicts: 0,
}));

useHistory.subscribe(({ unsaved, overtaken }, before) => {
  const { journal, conflicts } = useJournal.getState();
  if (unsaved.length > before.unsaved.length) {
    useJournal.setState({ journal: [...journal, unsaved.at(-1)!] });
  }
  // Another tab has changed a page, so what was read of it is out of date.
  if (overtaken && !before.overtaken) useJournal.setState({ conflicts: conflicts + 1 });
});

/** How many of the journal's entries a read that begins now will find in the database. */
export function writtenEntries(): number {
  return useJournal.getState().journal.length - useHistory.getState().unsaved.length;
}
