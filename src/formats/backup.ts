/** Knowing a backup when it is met. Only the app opens one: see `storage/backup-file.ts`. */
import { readHead, type InputFile } from './input-file.ts';
import { roleOf } from './paths.ts';

export const BACKUP_EXTENSION = '.shinra-backup';
/** The name of the manifest in the file's metadata. */
export const BACKUP_MANIFEST = 'shinra-studio-backup';

const OPENING = `{"__metadata__":{"${BACKUP_MANIFEST}"`;
const LENGTH_BYTES = 8;

export const BACKUP_IS_NOT_DATA = {
  en: 'Not loaded: this is a backup of the app’s project. To restore it, drop this one file on the app. For the terminal, export the corrected corpus from there.',
  ja: '読み込みませんでした。これはプロジェクトのバックアップです。復元するには、このファイルだけをアプリにドロップしてください。ターミナルで使うには、アプリから修正済みコーパスを書き出してください。',
};

export function hasBackupName(path: string): boolean {
  return path.toLowerCase().endsWith(BACKUP_EXTENSION) && roleOf(path).kind !== 'litter';
}

/** Whether a file is meant as a backup, whatever it is called. It may still be damaged. */
export async function isBackup({ path, blob }: InputFile): Promise<boolean> {
  if (hasBackupName(path)) return true;
  const head = await readHead(blob, LENGTH_BYTES + OPENING.length);
  return String.fromCharCode(...head.subarray(LENGTH_BYTES)) === OPENING;
}
