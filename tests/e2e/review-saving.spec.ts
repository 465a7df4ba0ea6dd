import { expect } from '@playwright/test';
import { button, dropAndClose, openApp, predictTargets, test, train } from './app.ts';
import { CATEGORY, lighthouses, writeFiles } from './lighthouses.ts';
import {
  article,
  expectValues,
  goToPage,
  openWard,
  pickAttribute,
  press,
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
