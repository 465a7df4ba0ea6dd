import type { ReactNode } from 'react';
import { readContents, WORK_TABLES } from '../../storage/project.ts';
import { openDialog, useDialogs } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { store } from '../store.ts';
import { usePacedQuery } from '../workspace/queries.ts';
import styles from './backup.module.css';
import { BackupDialog } from './BackupDialog.tsx';
import { DeleteProjectDialog } from './DeleteProjectDialog.tsx';
import { RestoreDialog } from './RestoreDialog.tsx';
import { useBackupState, type BackupState } from './use-backup-state.ts';

const CONTENTS = { tables: [...WORK_TABLES, 'pages'], read: () => readContents(store.db) };

const NAMES = {
  none: { en: 'Backups', ja: 'バックアップ' },
  held: { en: 'Backed up', ja: 'バックアップ済み' },
  unheld: { en: 'Not backed up', ja: '未バックアップ' },
};

/** Says whether a backup holds all the work, and opens the dialogs of the whole project. */
export function BackupButton(): ReactNode {
  const text = useText();
  const state = useBackupState();
  const isOpen = useDialogs(({ open = '' }) =>
    ['backup', 'restore', 'delete-project'].includes(open),
  );
  if (!state) return null;
  return (
    <>
      <button
        className={`button quiet small ${styles.state}`}
        data-work={state.work}
        onClick={() => openDialog('backup')}
      >
        {text(NAMES[state.work])}
      </button>
      {isOpen && <ProjectDialog state={state} />}
    </>
  );
}

function ProjectDialog({ state }: { readonly state: BackupState }): ReactNode {
  const { open, backup } = useDialogs();
  const contents = usePacedQuery(CONTENTS, '');
  if (!contents) return null;
  const project = { contents, state };
  if (open === 'restore') return <RestoreDialog {...project} backup={backup!} />;
  return open === 'backup' ? <BackupDialog {...project} /> : <DeleteProjectDialog {...project} />;
}
