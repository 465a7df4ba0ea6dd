/** The project as a whole: what it holds, and whether a backup holds the same. */
import { labelOf } from '../jobs/attributes.ts';
import { hashText } from '../model/random.ts';
import type { BackupManifest } from './backup-file.ts';
import type { Database } from './database.ts';

export type Contents = BackupManifest['contents'];

/** The last backup that was made or restored here. */
export interface BackupMark {
  readonly createdAt: string;
  /** The `workDigest` of what it holds. An import takes it away. */
  readonly digest?: number;
}

type StoredMark = BackupMark & { readonly id: string };

/** The kind of the mark's row on the shelf. */
export const BACKUP_MARK = 'backup';
/** What people change, other than by importing. */
export const WORK_TABLES = [
  ...['categories', 'decisions', 'finished'],
  ...['results', 'models', 'currentModels'],
];

export async function readContents(db: Database): Promise<Contents> {
  const [categories, pages, decisions, finished, models] = await Promise.all([
    db.categories.toArray(),
    db.pages.count(),
    db.decisions.count(),
    db.finished.count(),
    db.models.count(),
  ]);
  return { categories: categories.map(labelOf), pages, decisions, finished, models };
}

/** It is taken from the rows, not kept beside them, so no write and no crash can slip past it. */
export async function workDigest(db: Database): Promise<number> {
  const tables = await Promise.all(WORK_TABLES.map((name) => db.table(name).toArray()));
  // Of a model, this takes the manifest alone.
  return hashText(JSON.stringify(tables));
}

/** Its `id` is new with every backup and every restore. */
export async function backupMark(db: Database): Promise<StoredMark | undefined> {
  return (await db.shelf.get([BACKUP_MARK, '']))?.value as StoredMark | undefined;
}

export async function putBackupMark(db: Database, mark: BackupMark): Promise<void> {
  const value: StoredMark = { ...mark, id: crypto.randomUUID() };
  await db.shelf.put({ kind: BACKUP_MARK, id: '', value });
}

/** Comes before an import, whose pages and labels are too many for the digest. */
export async function outdateBackup(db: Database): Promise<void> {
  const mark = await backupMark(db);
  if (mark?.digest !== undefined) await putBackupMark(db, { createdAt: mark.createdAt });
}

export function clearProject(db: Database): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    await Promise.all(db.tables.map((table) => table.clear()));
  });
}
