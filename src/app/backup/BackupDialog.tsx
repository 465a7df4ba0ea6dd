import type { ReactNode } from 'react';
import { closeDialog, openDialog } from '../dialogs.ts';
import { PickButton } from '../files/PickButton.tsx';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './backup.module.css';
import { Holdings, LastBackup, type ProjectProps } from './Holdings.tsx';
import { backUp, takeBackup } from './jobs.ts';

export function BackupDialog({ contents, state }: ProjectProps): ReactNode {
  const text = useText();
  const isEmpty = state.work === 'none';
  const start = (job: () => Promise<void>): void => {
    closeDialog();
    void job();
  };
  return (
    <Dialog
      title={text({ en: 'Backups', ja: 'バックアップ' })}
      onClose={closeDialog}
      actions={
        <>
          <button
            className={`button quiet ${styles.apart}`}
            disabled={isEmpty}
            onClick={() => openDialog('delete-project')}
          >
            {text({ en: 'Delete the project', ja: 'プロジェクトを削除' })}
          </button>
          <PickButton pick="file" onPick={([{ blob }]) => start(() => takeBackup(blob))}>
            {text({ en: 'Restore a backup', ja: 'バックアップを復元' })}
          </PickButton>
          <button className="button primary" disabled={isEmpty} onClick={() => start(backUp)}>
            {text({ en: 'Download a backup', ja: 'バックアップをダウンロード' })}
          </button>
        </>
      }
    >
      <p>
        {text({
          en: 'Your work is kept in this browser only, and clearing the site’s data deletes it. A backup is one file with all of it, to restore here or on another machine.',
          ja: '作業内容はこのブラウザの中だけに保存されており、サイトのデータを消去すると失われます。バックアップはそのすべてを 1 つのファイルにまとめたもので、別のマシンでも復元できます。',
        })}
      </p>
      {!isEmpty && <Holdings contents={contents} />}
      <LastBackup state={state} />
    </Dialog>
  );
}
