import { create } from 'zustand';
import type { ImportReport } from '../jobs/import-report.ts';
import type { Manifest } from '../model/manifest.ts';
import type { EncoderFolder } from '../workers/tasks.ts';

/** What one drop came to. */
export interface DropReport extends ImportReport {
  readonly models: readonly Manifest[];
}

interface Dialogs {
  readonly open?: 'train' | 'submission';
  /** The encoder that was last dropped or picked as a folder. */
  readonly folder?: EncoderFolder;
  /** Reports that the user has not yet closed, the oldest first. */
  readonly reports: readonly DropReport[];
}

export const useDialogs = create<Dialogs>(() => ({ reports: [] }));

export function openDialog(open: Dialogs['open']): void {
  useDialogs.setState({ open });
}

export function closeDialog(): void {
  openDialog(undefined);
}
