import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import {
  button,
  download,
  dropAndClose,
  expectNote,
  openApp,
  predictTargets,
  test,
  train,
} from './app.ts';
import { dumpDatabase } from './database.ts';
import { CATEGORY, lighthouses, writeFiles } from './lighthouses.ts';
import {
  article,
  expectValues,
  goToPage,
  openWard,
  pickAttribute,
  press,
  readRows,
  saveState,
  selectText,
  value,
} from './review-page.ts';

const BODY = '<p>[東京|所在地]都の[羽田|別名]空港</p>';
const IMPORTED = ['所在地 東京, Imported', '別名 羽田, Imported'];
const CORRECTED = ['所在地 東京都, Accepted', '別名 羽田, Rejected'];
const correct = (page) => press(page, 'j', 'ArrowRight', 'j', 'r');

test('undo and redo survive a change of page, and corrections a reload and a new import', async ({
  page,
}) => {
  const { folder } = await openWard(page, BODY);
  await correct(page);
  await goToPage(page, 1);
  await press(page, 'z', 'z');
  await expectValues(page, IMPORTED);
  await goToPage(page, 1);
  await press(page, 'Shift+Z', 'Control+y');
  await expectValues(page, CORRECTED);

  await expect(saveState(page)).toHaveText('Saved');
  await dropAndClose(page, folder);
  await page.reload();
  await goToPage(page, 2);
  await expectValues(page, CORRECTED);
});

test('a late prediction appears at once, and undoes no edit', async ({ page }) => {
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), lighthouses().files));
  await train(page);
  await page.goto(`./#/${CATEGORY}/pages/113`);
  await expect(article(page)).toContainText('1954年');
  await selectText(page, '1954年');
  await pickAttribute(page, '初点灯');
  await press(page, 'r');
  await selectText(page, '川辺市');
  await pickAttribute(page, '所在地');
  await press(page, 'ArrowLeft');
  await predictTargets(page);
  await expectValues(page, [
    '所在地 川辺, Accepted',
    expect.stringMatching(/^所在地 川辺市, Suggested/),
    '初点灯 1954年, Rejected',
    expect.stringMatching(/^初点灯 1954年, Suggested/),
  ]);
});

test('two tabs see each other’s edits, and an undo in one does not overwrite the other', async ({
  page,
  context,
}) => {
  await openWard(page, BODY);
  const second = await context.newPage();
  await goToPage(second, 2);
  await correct(page);
  await expectValues(second, CORRECTED);
  await value(second, '羽田').click();
  await press(second, 'a');
  const both = [CORRECTED[0], '別名 羽田, Accepted'];
  await expectValues(page, both);

  await press(page, 'z');
  await expect(page.getByRole('alert')).toContainText('Another tab');
  await expectValues(page, both);
  await press(page, 'z');
  await expectValues(second, [IMPORTED[0], both[1]]);
});

test('a full disk shows “Not saved”, writes no half of an edit, and loses nothing', async ({
  page,
  context,
}) => {
  await openWard(page, BODY);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.freeSpace = () => void (IDBObjectStore.prototype.put = put);
    // A resize writes two rows. The second does not fit.
    IDBObjectStore.prototype.put = function (row) {
      if (row.decision?.verdict === 'accepted') throw new DOMException('', 'QuotaExceededError');
      return put.call(this, row);
    };
  });
  await correct(page);
  await expect(saveState(page)).toHaveText('Not saved');
  await goToPage(page, 1);
  await goToPage(page, 2);
  await expectValues(page, CORRECTED);
  const second = await context.newPage();
  await goToPage(second, 2);
  await expectValues(second, IMPORTED);

  await page.evaluate(() => window.freeSpace());
  await button(page, 'Try again').click();
  await expect(saveState(page)).toHaveText('Saved');
  await expectValues(second, CORRECTED);
});

test('a commit that fails for lack of space shows “Not saved”, and exports and backups still work', async ({
  page,
}) => {
  await openWard(page, BODY);
  // As in Chromium, every write succeeds, and then the transaction aborts.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (row) {
      const { transaction } = this;
      const request = put.call(this, row);
      request.addEventListener('success', () => {
        if (transaction.error) return;
        Object.defineProperty(transaction, 'error', {
          value: new DOMException('', 'QuotaExceededError'),
        });
        transaction.abort();
      });
      return request;
    };
  });
  await correct(page);
  await expect(saveState(page)).toHaveText('Not saved');
  expect(await readRows(page, 'decisions')).toEqual([]);

  await button(page, 'Export').click();
  await page.getByRole('radio', { name: /^JSON lines/ }).check();
  expect(readFileSync(await download(page, button(page, 'Download Ward.jsonl')), 'utf8')).toContain(
    '羽田',
  );
  await button(page, 'Not backed up').click();
  await download(page, button(page, 'Download a backup'));
  await expectNote(page, 'It lacks the changes that are not saved');
});

test('a connection that was closed behind the app’s back opens again for the next edit', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      window.connection = this;
      return transaction.apply(this, given);
    };
  });
  await openWard(page, BODY);
  await page.evaluate(() => window.connection.close());
  await correct(page);
  await expectValues(page, CORRECTED);
  await expect(saveState(page)).toHaveText('Saved');
  await page.reload();
  await expectValues(page, CORRECTED);
});

test('an import asks for persistent storage, and puts no page’s text in a key', async ({
  page,
}) => {
  await page.addInitScript(() => (navigator.storage.persist = () => (window.asked = true)));
  await openWard(page, BODY);
  expect(await page.evaluate(() => window.asked)).toBe(true);
  const { stores } = await dumpDatabase(page);
  const keys = Object.values(stores).flatMap(({ keyPath, indexes, rows }) =>
    [keyPath, ...indexes.map((index) => index.keyPath)]
      .flat()
      .flatMap((field) => rows.map((row) => row[field])),
  );
  expect(keys).toContain('html');
  expect(keys.filter((key) => typeof key !== 'string' || /東京|本題/.test(key))).toEqual([]);
});
