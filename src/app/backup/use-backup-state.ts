import { backupMark, WORK_TABLES, workDigest } from '../../storage/project.ts';
import { useHistory } from '../review/history-state.ts';
import { store } from '../store.ts';
import { usePacedQuery, type PacedQuery } from '../workspace/queries.ts';

export interface BackupState {
  /** Of the last backup. */
  readonly createdAt?: string;
  readonly work: 'none' | 'held' | 'unheld';
}

/** The id of a mark that is known to lack some work, so that edits need not read every decision. */
let outgrown: string | undefined;

const BACKUP_STATE: PacedQuery<BackupState> = {
  tables: [...WORK_TABLES, 'shelf'],
  async read() {
    const { db } = store;
    const [mark, categories] = await Promise.all([backupMark(db), db.categories.count()]);
    const mayHold = mark?.digest !== undefined && mark.id !== outgrown;
    const holds = mayHold && mark.digest === (await workDigest(db));
    if (!holds) outgrown = mark?.id;
    const work = categories === 0 ? 'none' : holds ? 'held' : 'unheld';
    return { createdAt: mark?.createdAt, work };
  },
};

export function useBackupState(): BackupState | undefined {
  const stored = usePacedQuery(BACKUP_STATE, '');
  const hasUnsaved = useHistory(({ failure }) => failure !== undefined);
  return hasUnsaved && stored?.work === 'held' ? { ...stored, work: 'unheld' } : stored;
}
