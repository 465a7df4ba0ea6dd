import type { ReactNode } from 'react';
import { closeDialog } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { ConfirmDelete } from '../ui/ConfirmDelete.tsx';
import { Holdings, LastBackup, type ProjectProps } from './Holdings.tsx';
import { deleteProject } from './jobs.ts';

export function DeleteProjectDialog({ contents, state }: ProjectProps): ReactNode {
  const text = useText();
  return (
    <ConfirmDelete
      title={text({ en: 'Delete the whole project?', ja: 'プロジェクト全体を削除しますか？' })}
      onDelete={() => void deleteProject()}
      onClose={closeDialog}
    >
      <Holdings contents={contents} />
      <p>
        {text({
          en: 'All of these go from this browser for good, with every label and suggestion. Your files on disk and downloaded encoders stay.',
          ja: 'これらとすべてのラベル・候補を、このブラウザから削除します。元には戻せません。ディスク上のファイルとダウンロード済みのエンコーダは残ります。',
        })}
      </p>
      <LastBackup state={state} isAtRisk />
    </ConfirmDelete>
  );
}
