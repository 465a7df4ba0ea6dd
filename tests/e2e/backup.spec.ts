import { expect } from '@playwright/test';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  beforeWorkers,
  button,
  download,
  drop,
  dropAndClose,
  expectAccessible,
  expectNote,
  openApp,
  pick,
  test,
} from './app.ts';
import { dumpDatabase, openBlank, projectRows, storeDatabase } from './database.ts';
import { launchKillable } from './killable.ts';
import { lighthouses, writeFiles } from './lighthouses.ts';
import { article, expectValues, goToPage, openWard, press, saveState } from './review-page.ts';

const BACKUP = resolve('tests/fixtures/version-1.shinra-backup');
const BRIDGES = JSON.parse(readFileSync('tests/fixtures/version-2-database.json', 'utf8'));
const BODY = '<p>[東京|所在地]都の[羽田|別名]空港</p>';
const rowsOf = async (page) => projectRows(await dumpDatabase(page));
const categories = (page) => page.getByRole('navigation', { name: 'Categories' }).getByRole('link');

async function backUp(page) {
  await button(page, 'Not backed up').click();
  const path = await download(page, button(page, 'Download a backup'));
  await expect(button(page, 'Backed up')).toBeVisible();
  return path;
}

/** A project with a correction, left on the first screen, where nothing writes by itself. */
async function correctWard(page) {
  await openWard(page, BODY);
  await press(page, 'j', 'r');
  await expectValues(page, ['所在地 東京, Rejected', '別名 羽田, Imported']);
  await expect(saveState(page)).toHaveText('Saved');
  await openBlank(page);
  await openApp(page);
}

/** Runs `code` in the worker as a restore writes its pages, after the old rows are cleared. */
const whileRestoring = (code) => `{
  const { add } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.add = function (row) {
    if (this.name === 'pages') { ${code} }
    return add.call(this, row);
  };
}`;
/** The next batch is not read until the task is cancelled. */
const STALL = whileRestoring(`
  const { text } = Blob.prototype;
  const { abort } = AbortController.prototype;
  const go = new Promise((resume) => {
    AbortController.prototype.abort = function () { resume(abort.call(this)); };
  });
  Blob.prototype.text = function () { console.log('stalled'); return go.then(() => text.call(this)); };
  IDBObjectStore.prototype.add = add;
`);

async function replaceUntilStalled(page) {
  await beforeWorkers(page, STALL);
  const stalled = page.waitForEvent('console', (message) => message.text() === 'stalled');
  await button(await drop(page, BACKUP), 'Replace').click();
  await stalled;
}

test('a backup restores every row into an empty profile, under any name, and outlives its file', async ({
  page,
  baseURL,
}) => {
  await storeDatabase(page, BRIDGES);
  await openApp(page);
  const renamed = test.info().outputPath('renamed.bin');
  copyFileSync(await backUp(page), renamed);

  const launch = () => launchKillable(test.info().outputPath('profile'), baseURL);
  const first = await launch();
  await first.context.addInitScript(
    () => (navigator.storage.persist = () => (window.asked = true)),
  );
  await openApp(first.page);
  await button(first.page, 'Backups').click();
  await pick(first.page, 'Restore a backup', renamed);
  await expectNote(first.page, 'Restored the backup');
  await expect(button(first.page, 'Backed up')).toBeVisible();
  expect(await first.page.evaluate(() => window.asked)).toBe(true);
  await first.kill();
  rmSync(renamed);

  const second = await launch();
  await openBlank(second.page);
  expect(await rowsOf(second.page)).toEqual(await rowsOf(page));
  await second.context.close();
});

test('the app says when an edit or an import is in no backup, in every tab', async ({
  page,
  context,
}) => {
  await openWard(page, BODY);
  await backUp(page);
  await page.reload();
  await expect(button(page, 'Backed up')).toBeVisible();
  const second = await context.newPage();
  await goToPage(second, 2);
  await press(second, 'j', 'r');
  await expect(button(page, 'Not backed up')).toBeVisible();

  await backUp(page);
  await dropAndClose(
    page,
    writeFiles(test.info().outputPath('more'), { 'plain/Ward/3.txt': '区' }),
  );
  await button(second, 'Not backed up').click();
  await expect(second.getByRole('dialog')).toContainText('No backup holds the work since');
  await expectAccessible(second);
});

test('restoring over a project asks first, says what goes, and takes other tabs along', async ({
  page,
  context,
}) => {
  await correctWard(page);
  const before = await rowsOf(page);
  const dialog = await drop(page, BACKUP);
  await expect(dialog.locator('dd')).toHaveText([...'12010', ...'16121']);
  await expect(dialog).toContainText('No backup holds this work yet');
  await expectAccessible(page);
  const own = await download(page, button(dialog, 'Back it up first'));
  await expect(dialog).toContainText('holds all this work');
  await button(dialog, 'Keep what is here').click();
  expect(await rowsOf(page)).toEqual(before);

  const second = await context.newPage();
  await goToPage(second, 2);
  await button(await drop(page, BACKUP), 'Replace').click();
  await expect(categories(second)).toHaveText(['Bridge']);
  expect(JSON.stringify(await rowsOf(page))).not.toContain('Ward');
  await button(await drop(page, own), 'Replace').click();
  await expect(categories(second)).toHaveText(['Ward']);
  await expect(article(second)).toBeHidden();
  expect(await rowsOf(page)).toEqual(before);
});

test('edits that could not be saved are in no backup, and do not outlive a restore', async ({
  page,
  context,
}) => {
  await openWard(page, BODY);
  const own = await backUp(page);
  const second = await context.newPage();
  await goToPage(second, 2);
  for (const tab of [page, second]) {
    await tab.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.freeSpace = () => void (IDBObjectStore.prototype.put = put);
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await press(tab, 'j', 'r');
    await expect(saveState(tab)).toHaveText('Not saved');
    await expect(button(tab, 'Not backed up')).toBeVisible();
    await tab.evaluate(() => window.freeSpace());
  }

  await button(await drop(page, own), 'Replace').click();
  await expectNote(page, 'Restored the backup');
  for (const tab of [page, second]) {
    await expect(button(tab, 'Backed up')).toBeVisible();
    await goToPage(tab, 2);
    await expect(saveState(tab)).toHaveText('Saved');
    await expectValues(tab, ['所在地 東京, Imported', '別名 羽田, Imported']);
  }
});

test('a restore that is cut short, cancelled or out of space leaves the project as it was', async ({
  page,
  context,
}) => {
  await correctWard(page);
  const before = await rowsOf(page);
  const cut = test.info().outputPath('cut.shinra-backup');
  writeFileSync(cut, readFileSync(BACKUP).subarray(0, -100));
  await drop(page, cut);
  await expect(page.getByRole('alert')).toContainText('cut short or damaged');

  await replaceUntilStalled(page);
  await button(page.getByRole('group', { name: 'Restoring' }), 'Cancel').click();
  await expectNote(page, 'cancelled. Nothing was changed');
  expect(await rowsOf(page)).toEqual(before);

  await context.unrouteAll();
  await beforeWorkers(page, whileRestoring(`throw new DOMException('', 'QuotaExceededError');`));
  await button(await drop(page, BACKUP), 'Replace').click();
  await expect(page.getByRole('alert')).toContainText('no room for the backup');
  expect(await rowsOf(page)).toEqual(before);
});

test('a browser that is killed in the middle of a restore still has the old project', async ({
  baseURL,
}) => {
  const launch = () => launchKillable(test.info().outputPath('profile'), baseURL);
  const first = await launch();
  await correctWard(first.page);
  const before = await rowsOf(first.page);
  await replaceUntilStalled(first.page);
  await first.kill();

  const second = await launch();
  await openBlank(second.page);
  expect(await rowsOf(second.page)).toEqual(before);
  await second.context.close();
});

test('deleting the project asks first, says what goes, and leaves no row', async ({ page }) => {
  await storeDatabase(page, BRIDGES);
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), lighthouses().files));
  for (const answer of ['Keep it', 'Delete']) {
    await button(page, 'Not backed up').click();
    await button(page, 'Delete the project').click();
    const dialog = page.getByRole('dialog', { name: 'Delete the whole project?' });
    await expect(dialog.locator('dd')).toHaveText(['2', '21', '1', '2', '1']);
    await expect(dialog).toContainText('Bridge, Lighthouse');
    await button(dialog, answer).click();
  }
  await expectNote(page, 'Deleted the project');
  await expect(button(page, 'Backups')).toBeVisible();
  expect(Object.values((await dumpDatabase(page)).stores).flatMap(({ rows }) => rows)).toEqual([]);
});
