import { Dexie, type IndexableType, type Table } from 'dexie';
import type { JobControl } from '../jobs/job.ts';
import { ARTICLE } from './articles.ts';
import type { Backup, Batch } from './backup-file.ts';
import type { Database } from './database.ts';
import { packRows, unpackRows } from './packed-rows.ts';
import { BACKUP_MARK, clearProject, putBackupMark, readContents, workDigest } from './project.ts';

/** Rows a batch, which is all that is in memory at a time. */
const BATCH = 200;
const BACKING_UP = { en: 'Copying the project', ja: 'プロジェクトをコピーしています' };
const RESTORING = { en: 'Writing the project', ja: 'プロジェクトを書き込んでいます' };

/**
 * The project as it is at one moment. One transaction reads whatever edits and jobs write, and they
 * wait for it. Pages' sources, which are most of the bytes, are read after it, so no import may run.
 */
export async function readProject(
  db: Database,
  { signal, report }: JobControl,
): Promise<Backup & { readonly digest: number }> {
  const batches: Batch[] = [];
  let [done, total] = [0, 0];
  const copy = async (table: Table, keys: readonly IndexableType[]): Promise<Batch> => {
    signal.throwIfAborted();
    const batch = { table: table.name, ...packRows(await table.bulkGet([...keys])) };
    batches.push(batch);
    report({ stage: BACKING_UP, done: (done += keys.length), total });
    return batch;
  };

  const { sourceKeys, ...moment } = await db.transaction('r', db.tables, async () => {
    const createdAt = new Date().toISOString();
    const keys = await Promise.all(db.tables.map(keptKeys));
    total = keys.flat().length;
    for (const [nth, table] of db.tables.entries()) {
      if (table.name === db.sources.name) continue;
      for (const some of inBatches(keys[nth])) await copy(table, some);
    }
    const sourceKeys = keys[db.tables.findIndex(({ name }) => name === db.sources.name)];
    return {
      createdAt,
      contents: await readContents(db),
      digest: await workDigest(db),
      sourceKeys,
    };
  });
  for (const some of inBatches(sourceKeys)) {
    // This waits until the browser has taken the bytes out of the tab's memory.
    await (await copy(db.sources, some)).buffers.slice(0, 1).arrayBuffer();
  }
  return { ...moment, batches };
}

/** One transaction: after a failure, a cancel or a kill, the project is as it was before. */
export function replaceProject(
  db: Database,
  { batches, createdAt }: Backup,
  { signal, report }: JobControl,
): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    await clearProject(db);
    for (const [done, batch] of batches.entries()) {
      report({ stage: RESTORING, done, total: batches.length });
      const rows = await Dexie.waitFor(unpackRows(batch), Infinity);
      signal.throwIfAborted();
      await db.table(batch.table).bulkAdd(rows);
    }
    await putBackupMark(db, { createdAt, digest: await workDigest(db) });
  });
}

async function keptKeys(table: Table): Promise<IndexableType[]> {
  // Its checkpoint is not in the database, and a restore must not set off hours of training.
  if (table.name === 'trainings') return [];
  const keys: string[][] = await table.toCollection().primaryKeys();
  if (table.name === 'derived') return keys.filter(([, kind]) => kind !== ARTICLE);
  return table.name === 'shelf' ? keys.filter(([kind]) => kind !== BACKUP_MARK) : keys;
}

function* inBatches<Key>(keys: readonly Key[]): Generator<Key[]> {
  for (let first = 0; first < keys.length; first += BATCH) yield keys.slice(first, first + BATCH);
}
