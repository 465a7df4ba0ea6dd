import type { ReactNode } from 'react';
import type { Backup } from '../../storage/backup-file.ts';
import { closeDialog } from '../dialogs.ts';
import { useLanguage, useText } from '../i18n/index.ts';
import { useIsBusy } from '../jobs/state.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { formatDate } from '../ui/format.ts';
import { Holdings, LastBackup, type ProjectProps } from './Holdings.tsx';
import { backUp, restore } from './jobs.ts';

export function RestoreDialog({
  contents,
  state,
  backup,
}: ProjectProps & { readonly backup: Backup }): ReactNode {
  const text = useText();
  const date = formatDate(backup.createdAt, useLanguage());
  // A backup that is still being made may yet fail.
  const isBusy = useIsBusy('files');
  const replace = (): void => {
    closeDialog();
    void restore(backup);
  };
  return (
    <Dialog
      title={text({
        en: 'Replace the project with this backup?',
        ja: 'プロジェクトをこのバックアップで置き換えますか？',
      })}
      onClose={closeDialog}
      dismiss={{ en: 'Keep what is here', ja: '置き換えない' }}
      actions={
        <>
          {state.work === 'unheld' && (
            <button className="button" disabled={isBusy} onClick={() => void backUp()}>
              {text({ en: 'Back it up first', ja: '先にバックアップする' })}
            </button>
          )}
          <button className="button danger" disabled={isBusy} onClick={replace}>
            {text({ en: 'Replace', ja: '置き換える' })}
          </button>
        </>
      }
    >
      <h3>
        {text({
          en: 'What is here, and goes for good',
          ja: 'いまの内容（削除され、元に戻せません）',
        })}
      </h3>
      <Holdings contents={contents} />
      <LastBackup state={state} isAtRisk />
      <h3>{text({ en: `The backup of ${date}`, ja: `${date} のバックアップ` })}</h3>
      <Holdings contents={backup.contents} />
    </Dialog>
  );
}
