import { create } from 'zustand';
import type { ImportReport } from '../jobs/import/report.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Backup } from '../storage/backup-file.ts';
import type { ForeignModel } from '../workers/tasks.ts';

/** What one drop came to. */
export interface DropReport extends Partial<ImportReport> {
  readonly models: readonly Manifest[];
}

interface Dialogs {
  readonly open?:
    | 'train'
    | 'submission'
    | 'export'
    | 'import-model'
    | 'delete-category'
    | 'backup'
    | 'restore'
    | 'delete-project';
  /** What `restore` is asking about. */
  readonly backup?: Backup;
  /** What `import-model` is asking about, once there is something. */
  readonly foreign?: ForeignModel;
  /** Reports that the user has not yet closed, the oldest first. */
  readonly reports: readonly DropReport[];
}

export const useDialogs = create<Dialogs>(() => ({ reports: [] }));

export function openDialog(open: Dialogs['open']): void {
  useDialogs.setState({ open, foreign: undefined, backup: undefined });
}

export function closeDialog(): void {
  openDialog(undefined);
}

export function showReport(report: DropReport): void {
  closeDialog();
  useDialogs.setState(({ reports }) => ({ reports: [...reports, report] }));
}
