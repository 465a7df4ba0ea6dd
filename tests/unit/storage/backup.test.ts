import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isBackup } from '../../../src/formats/backup.ts';
import { openModel } from '../../../src/model/model-file.ts';
import { openBackup, packBackup } from '../../../src/storage/backup-file.ts';
import { readProject, replaceProject } from '../../../src/storage/backup.ts';
import { isOutOfSpace } from '../../../src/storage/database.ts';
import { packRows, unpackRows } from '../../../src/storage/packed-rows.ts';
import { bridgeCorpus, control, drop } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

const released = readFileSync('tests/fixtures/version-1.shinra-backup');
const releasedModel = readFileSync('tests/fixtures/version-1.shinra-model');

async function restored(backup) {
  const { db } = emptyStore();
  await replaceProject(db, await openBackup(await packBackup(backup)), control);
  return db;
}

test('rows come back as they were, whatever they hold', async () => {
  const value = fc.anything({
    ...{ withMap: true, withSet: true, withUnicodeString: true, maxDepth: 3 },
    key: fc.oneof(fc.constantFrom('$', '__proto__'), fc.string()),
  });
  const views = [fc.float32Array(), fc.int32Array(), fc.uint8Array().map((all) => all.subarray(1))];
  const rows = fc.array(fc.oneof(value, ...views, fc.constantFrom('\ud800', -0, NaN)));
  await fc.assert(
    fc.property(rows, async (given) => {
      expect(await unpackRows(packRows(given))).toEqual(given);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(() => packRows([new Date()])).toThrow('cannot hold a Date');
});

test('a backup holds every table but an unfinished training', async () => {
  const { db } = emptyStore();
  const row = { name: 'a', category: 'a', id: '1', kind: 'k', key: 'x', modelId: 'm' };
  const { manifest, file } = await openModel(new Blob([releasedModel]));
  for (const table of db.tables) await table.put({ ...row, attributes: [], manifest, file });
  const copy = await restored(await readProject(db, control));
  const lacking = [];
  for (const table of copy.tables)
    if (!(await table.toArray()).some(({ key }) => key)) lacking.push(table.name);
  expect(lacking).toEqual(['trainings']);
});

test('a backup is of one moment, though edits go on while it is made', async () => {
  const store = emptyStore();
  const { db } = store;
  await drop(
    store,
    bridgeCorpus(
      [1],
      Array.from({ length: 250 }, (_, nth) => nth + 2),
    ),
  );
  const edits = [];
  const edit = () => {
    const page = { category: 'Bridge', id: String(edits.length) };
    const both = () =>
      Promise.all([db.decisions.put({ ...page, key: 'k' }), db.finished.put(page)]);
    edits.push(db.transaction('rw!', db.decisions, db.finished, both));
  };
  edit();
  await edits[0];
  const copy = await restored(await readProject(db, { ...control, report: edit }));
  await Promise.all(edits);
  expect(await db.finished.count()).toBeGreaterThan(5);
  const counts = [copy.decisions, copy.finished, copy.pages, copy.sources].map((one) =>
    one.count(),
  );
  expect(await Promise.all(counts)).toEqual([1, 1, 251, 502]);
});

test('a backup that is cut, lengthened or changed anywhere is refused', async () => {
  const headerEnd = 8 + released.readUInt32LE(0);
  const refusal = /cut short or damaged|newer release/;
  for (
    let at = 0;
    at < released.length;
    at += at < headerEnd || at > released.length - 600 ? 1 : 499
  ) {
    const flipped = new Blob([released.with(at, released[at] ^ (1 << (at % 8)))]);
    await expect(openBackup(flipped), `byte ${at}`).rejects.toThrow(refusal);
    await expect(openBackup(new Blob([released.subarray(0, at)]))).rejects.toThrow('cut short');
  }
  await expect(openBackup(new Blob([released, '\n']))).rejects.toThrow('damaged');
  await expect(openBackup(new Blob([releasedModel]))).rejects.toThrow('damaged');
});

test.each(['backup', 'database', 'model'])(
  'a backup with a newer %s format is refused',
  async (what) => {
    const newer = released.toString('latin1').replace(RegExp(`("${what}\\\\":)\\d`), '$19');
    await expect(openBackup(new Blob([Buffer.from(newer, 'latin1')]))).rejects.toThrow(
      'newer release',
    );
  },
);

test.each([
  ['trainings', { category: 'Bridge', request: { encoder: 'someone/else' } }],
  ['categories', { name: 'Other', label: {}, attributes: [] }],
  ['categories', { name: 'Other' }],
  ['models', { id: 'm', manifest: null, file: new Blob() }],
  ['unknown', {}],
])('a row of %s that no backup holds is refused despite a right checksum', async (table, row) => {
  const backup = await openBackup(new Blob([released]));
  const batches = [...backup.batches, { table, ...packRows([row]) }];
  const forged = await openBackup(await packBackup({ ...backup, batches }));
  const { db } = emptyStore();
  await db.categories.put({ name: 'Mine', attributes: [] });
  await expect(replaceProject(db, forged, control)).rejects.toThrow('damaged');
  expect(await db.categories.toCollection().primaryKeys()).toEqual(['Mine']);
});

test('a backup is known by its name or its content, and is never taken as data', async () => {
  expect(await isBackup({ path: 'renamed.zip', blob: new Blob([released]) })).toBe(true);
  expect(await isBackup({ path: '1.txt', blob: new Blob(['{"__metadata__"']) })).toBe(false);
  const report = await drop(emptyStore(), { ...bridgeCorpus([1]), 'a.shinra-backup': released });
  expect(report.problems).toMatchObject([
    { file: 'a.shinra-backup', cause: { en: expect.stringContaining('this is a backup') } },
  ]);
});

test('a full disk is known inside an AbortError too', () => {
  const full = new DOMException('', 'QuotaExceededError');
  const errors = [full, { name: 'AbortError', inner: full }, new DOMException('', 'AbortError')];
  expect(errors.map(isOutOfSpace)).toEqual([true, true, false]);
});
