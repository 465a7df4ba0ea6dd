import { Dexie, type IndexableType, type Table } from 'dexie';
import * as v from 'valibot';
import { inChunks } from '../corpus/lists.ts';
import { UserError } from '../corpus/problem.ts';
import type { JobControl } from '../jobs/job.ts';
import { readManifest } from '../model/manifest.ts';
import { ARTICLE } from './articles.ts';
import { DAMAGED_BACKUP, type Backup, type Batch } from './backup-file.ts';
import type { Database } from './database.ts';
import { packRows, unpackRows } from './packed-rows.ts';
import { BACKUP_MARK, clearProject, putBackupMark, readContents, workDigest } from './project.ts';

/** Rows a batch, which is all that is in memory at a time. */
const BATCH = 200;
/** A training's checkpoint is elsewhere, and its row would set off a download and hours of work. */
const UNKEPT_TABLE = 'trainings';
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
      for (const some of inChunks(keys[nth], BATCH)) await copy(table, some);
    }
    const sourceKeys = keys[db.tables.findIndex(({ name }) => name === db.sources.name)];
    return {
      createdAt,
      contents: await readContents(db),
      digest: await workDigest(db),
      sourceKeys,
    };
  });
  for (const some of inChunks(sourceKeys, BATCH)) {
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
      const rows = await Dexie.waitFor(checkedRows(db, batch), Infinity);
      signal.throwIfAborted();
      await db.table(batch.table).bulkAdd(rows);
    }
    await putBackupMark(db, { createdAt, digest: await workDigest(db) });
  });
}

const named = {
  name: v.string(),
  label: v.optional(v.string()),
  description: v.optional(v.string()),
};
const CategoryRow = v.object({ ...named, attributes: v.array(v.object(named)) });
const ModelRow = v.object({ file: v.blob(), manifest: v.unknown() });

/**
 * Anyone can write a file with a right checksum. This checks the rows that every category's
 * screens read. After a bad one elsewhere, the first screen opens and the project can be replaced.
 */
async function checkedRows(db: Database, batch: Batch): Promise<unknown[]> {
  try {
    const { name } = db.table(batch.table);
    if (name === UNKEPT_TABLE) throw new Error(`No backup holds ${name}.`);
    const rows = await unpackRows(batch);
    for (const row of rows) {
      if (name === db.categories.name) v.parse(CategoryRow, row);
      if (name === db.models.name) readManifest(v.parse(ModelRow, row).manifest);
    }
    return rows;
  } catch (cause) {
    throw cause instanceof DOMException ? cause : new UserError(DAMAGED_BACKUP, { cause });
  }
}

async function keptKeys(table: Table): Promise<IndexableType[]> {
  if (table.name === UNKEPT_TABLE) return [];
  const keys: string[][] = await table.toCollection().primaryKeys();
  if (table.name === 'derived') return keys.filter(([, kind]) => kind !== ARTICLE);
  return table.name === 'shelf' ? keys.filter(([kind]) => kind !== BACKUP_MARK) : keys;
}
