import { BACKUP_EXTENSION } from '../../formats/backup.ts';
import type { Backup } from '../../storage/backup-file.ts';
import { putBackupMark } from '../../storage/project.ts';
import { useDialogs } from '../dialogs.ts';
import { saveFile } from '../files/save.ts';
import { leaveCategory } from '../jobs/categories.ts';
import { showNote, startJob, type Run } from '../jobs/state.ts';
import { stopLearners } from '../learning/learner.ts';
import { clearHistory, discardEdits, useHistory } from '../review/history-state.ts';
import { save } from '../review/history.ts';
import { redirect } from '../route.ts';
import { keepStorage, store } from '../store.ts';
import { formatBytes } from '../ui/format.ts';

const RESTORING = { en: 'Restoring', ja: '復元' };
const UNCHANGED = {
  en: 'cancelled. Nothing was changed.',
  ja: '中止しました。何も変更していません。',
};
const LACKS_UNSAVED = {
  en: ' It lacks the changes that are not saved.',
  ja: '未保存の変更は含まれていません。',
};

/** Tells the other tabs that what they show is about to go, and then that it has gone. */
const otherTabs = new BroadcastChannel('shinra-studio/leaving');
otherTabs.onmessage = ({ data: hasGone }): void => {
  if (hasGone) discardEdits();
  else clearHistory();
  redirect({});
};

/** It takes the lane of imports, as `readProject` requires. */
export function backUp(): Promise<void> {
  return startJob('files', { en: 'Backing up', ja: 'バックアップ' }, async (run) => {
    await save();
    const more = useHistory.getState().failure ? LACKS_UNSAVED : { en: '', ja: '' };
    const { file, mark } = await run('makeBackup', undefined);
    // Swedish writes the local time as ISO 8601 does.
    const time = new Date(mark.createdAt).toLocaleString('sv').slice(0, -3);
    const name = `project-${time.replace(' ', '-').replace(':', '')}${BACKUP_EXTENSION}`;
    saveFile(file, name);
    // On a full disk the file is good all the same, and the work only shows as not backed up.
    await putBackupMark(store.db, mark).catch(() => undefined);
    const size = formatBytes(file.size);
    showNote({
      text: {
        en: `Wrote ${name} (${size}).${more.en}`,
        ja: `${name}（${size}）を書き出しました。${more.ja}`,
      },
    });
  });
}

/** Checks the file, and asks first unless there is nothing here to replace. */
export function takeBackup(file: Blob): Promise<void> {
  keepStorage();
  const work = async (run: Run): Promise<void> => {
    const backup = await run('checkBackup', file);
    const isEmpty = (await store.db.categories.count()) + (await store.db.shelf.count()) === 0;
    if (isEmpty) await replaceWith(run, backup);
    else useDialogs.setState({ open: 'restore', backup });
  };
  return startJob('files', RESTORING, work, { cancelled: UNCHANGED });
}

export function restore(backup: Backup): Promise<void> {
  return startJob('files', RESTORING, (run) => replaceWith(run, backup), { cancelled: UNCHANGED });
}

export function deleteProject(): Promise<void> {
  const title = { en: 'Deleting the project', ja: 'プロジェクトの削除' };
  return startJob('files', title, async (run) => {
    await removeProject(() => run('deleteProject', undefined));
    showNote({ text: { en: 'Deleted the project.', ja: 'プロジェクトを削除しました。' } });
  });
}

async function replaceWith(run: Run, backup: Backup): Promise<void> {
  await removeProject(() => run('restoreBackup', backup));
  showNote({ text: { en: 'Restored the backup.', ja: 'バックアップを復元しました。' } });
}

/** Every tab lets go of the project first. Unsaved edits stay for as long as it may yet stay. */
async function removeProject(remove: () => Promise<void>): Promise<void> {
  await leaveCategory();
  otherTabs.postMessage(false);
  await stopLearners();
  await remove();
  discardEdits();
  otherTabs.postMessage(true);
}
