import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  downloadSubmission,
  drop,
  expectNote,
  modelCard,
  openApp,
  openSubmission,
  pageList,
  test,
  values,
} from './app.ts';
import { dumpDatabase, openBlank, storeDatabase } from './database.ts';
import { expectValues } from './review-page.ts';

// Never regenerate the fixtures: releases wrote them, and they stand for the work that users hold.
const model = readFileSync('tests/fixtures/version-1.shinra-model', 'base64');
const version1 = JSON.parse(
  readFileSync('tests/fixtures/version-1-database.json', 'utf8'),
  (key, value) => {
    if (key === 'gzip') return { type: 'ArrayBuffer', base64: value };
    return value?.manifest ? { ...value, file: { type: 'Blob', base64: model } } : value;
  },
);
const version2 = JSON.parse(readFileSync('tests/fixtures/version-2-database.json', 'utf8'));

async function expectSubmission(page, category, submission) {
  await page.getByRole('link', { name: 'Models' }).click();
  await expect(modelCard(page, /lite/)).toContainText('Current');
  await openSubmission(page);
  const { path } = await downloadSubmission(page, category);
  expect(readFileSync(path, 'utf8')).toBe(submission);
}

/** The project that both database 2 and backup 1 hold. */
async function expectBridges(page) {
  await page.goto('./#/Bridge/pages/4');
  await expectValues(page, ['所在地 紅葉市, Rejected', '完成年 1904年, Accepted']);
  await page.getByRole('link', { name: 'Compare' }).click();
  await expect(page.getByRole('main')).toContainText('theirs');
  await expectSubmission(page, 'Bridge', version2.submission);
}

test('a database of version 1 opens whole, and gives the same submission', async ({ page }) => {
  await storeDatabase(page, version1);
  await page.goto('./#/Tower/pages/1');
  await expect(values(page, '所在地')).toContainText('白波市');
  await pageList(page).getByText('第2大橋').click();
  await expect(values(page, '所在地')).toContainText('𠮷浜市');
  await expect(values(page, '完成年')).toContainText('1902年');
  await expectSubmission(page, 'Tower', version1.submission);
});

test('a database of version 2 opens whole, and gives the same submission', async ({ page }) => {
  await storeDatabase(page, version2);
  await expectBridges(page);
});

test('a backup of version 1 restores whole, and gives the same submission', async ({ page }) => {
  await openApp(page);
  await drop(page, resolve('tests/fixtures/version-1.shinra-backup'));
  await expectNote(page, 'Restored the backup');
  await expectBridges(page);
});

test('a database from a newer release is refused, and left untouched', async ({ page }) => {
  // It lacks a table, which Dexie would add.
  const { finished, ...stores } = version2.stores;
  const newer = { version: 9990, stores: { ...stores, done: finished } };
  await storeDatabase(page, newer);
  await page.goto('./#/Bridge/pages/4');
  await expect(page.getByText('saved by a newer release')).toBeVisible();
  await expect(page.getByRole('button')).toHaveText(['Reload']);
  await openBlank(page);
  expect(await dumpDatabase(page)).toEqual(newer);
});

test('a tab lets another upgrade the database, and stops taking edits', async ({
  page,
  context,
}) => {
  await storeDatabase(page, version2);
  await page.goto('./#/Bridge/pages/5');
  await expect(values(page, '所在地')).toContainText('黒岩市');
  const newer = await context.newPage();
  await openBlank(newer);
  // This ends only once the first tab and all its workers have let go.
  await newer.evaluate(
    () => new Promise((done) => (indexedDB.open('shinra-studio', 9990).onsuccess = () => done(0))),
  );
  await expect(page.getByText('Another tab has opened a newer release')).toBeVisible();
  await expect(page.getByRole('button')).toHaveText(['Reload']);
});
