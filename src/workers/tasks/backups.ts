import { UserError } from '../../corpus/problem.ts';
import { openBackup, packBackup, type Backup } from '../../storage/backup-file.ts';
import { readProject, replaceProject } from '../../storage/backup.ts';
import { isOutOfSpace } from '../../storage/database.ts';
import { clearProject, type BackupMark } from '../../storage/project.ts';
import { isUnreadable } from '../download.ts';
import type { TaskContext } from './context.ts';

const CHECKING = { en: 'Checking the backup', ja: 'バックアップを検査しています' };
const NO_ROOM_FOR_FILE = {
  en: 'The browser has no room for a file this large. Free some disk space, or leave private browsing.',
  ja: 'ブラウザにこの大きさのファイルを置く空きがありません。ディスクの空きを増やすか、プライベートモードをやめてください。',
};
const NO_ROOM_TO_RESTORE = {
  en: 'The browser’s storage has no room for the backup beside what is here. Free some disk space and try again. Nothing was changed.',
  ja: 'ブラウザの保存領域に、いまの内容とバックアップの両方を置く空きがありません。ディスクの空きを増やして、やり直してください。何も変更していません。',
};

export async function makeBackup(
  _: undefined,
  { store, control }: TaskContext,
): Promise<{ file: Blob; mark: BackupMark }> {
  try {
    const { digest, ...backup } = await readProject(store.db, control);
    control.report({ stage: CHECKING, done: 0, total: 0 });
    return { file: await packBackup(backup), mark: { createdAt: backup.createdAt, digest } };
  } catch (cause) {
    throw isUnreadable(cause) ? new UserError(NO_ROOM_FOR_FILE, { cause }) : cause;
  }
}

export function checkBackup(file: Blob, { control }: TaskContext): Promise<Backup> {
  control.report({ stage: CHECKING, done: 0, total: 0 });
  return openBackup(file);
}

export async function restoreBackup(
  backup: Backup,
  { store, control }: TaskContext,
): Promise<void> {
  await replaceProject(store.db, backup, control).catch((cause) => {
    throw isOutOfSpace(cause) ? new UserError(NO_ROOM_TO_RESTORE, { cause }) : cause;
  });
}

/** Downloaded encoders stay, as they say nothing of the project. */
export async function deleteProject(_: undefined, { store, host }: TaskContext): Promise<void> {
  await clearProject(store.db);
  await Promise.all(['checkpoints/', 'vectors/'].map((folder) => host.cache.clear(folder)));
}
