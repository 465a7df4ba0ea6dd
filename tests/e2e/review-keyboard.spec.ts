import { expect } from '@playwright/test';
import { button, dropAndClose, expectAccessible, openApp, test } from './app.ts';
import { writeFiles } from './lighthouses.ts';
import {
  article,
  CATEGORY,
  expectValues,
  goToPage,
  inspector,
  openWard,
  painted,
  press,
  putRows,
  readRows,
  saveState,
  whenReady,
} from './review-page.ts';

/** Makes a result set suggest for pages: `{ 2: [['所在地', from, to]] }`, on the article's one line. */
function suggest(page, pages, modelId = 'first') {
  const at = (offset) => ({ line: 2, offset });
  const suggestions = Object.entries(pages).map(([id, spans]) => ({
    category: CATEGORY,
    modelId,
    id,
    suggestions: spans.map(([attribute, start, end]) => ({
      attribute,
      start: at(start),
      end: at(end),
      confidence: 0.5,
    })),
  }));
  return putRows(page, {
    results: [{ category: CATEGORY, id: modelId, name: modelId }],
    shownResults: [{ category: CATEGORY, resultId: modelId }],
    suggestions,
  });
}

test('a page is labelled without the mouse: by finding, by words, and with a new attribute', async ({
  page,
}) => {
  await openWard(
    page,
    '<p>ＡＮＡは東京都と港区へ</p><script>東</script>\n<p>羽田エアポートも東へ</p>',
  );
  await press(page, 'f');
  await page.keyboard.type('東');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(2);
  await expectAccessible(page);
  await press(page, 'Enter', 'Control+ArrowRight');
  await expectAccessible(page);
  await press(page, '1', 'Enter', 's', 's', 'l', 'Enter');
  await expectValues(page, ['所在地 東京都, Accepted', '所在地 港区, Accepted']);

  await press(page, 'Shift+ArrowDown', 'w', 'w', 'b', 'Enter', '2', 'Enter');
  await press(page, 'Shift+L', 'Control+Shift+ArrowRight');
  await page.keyboard.type('種類');
  await press(page, 'Enter');
  await expect(page.getByText('No attribute matches. To create it, press ↓')).toBeVisible();
  await press(page, 'ArrowDown', 'Enter');
  await expect(inspector(page)).toContainText('種類エアポート');
  await press(page, '/');
  await page.keyboard.type('ana');
  await press(page, 'Enter', '5', 'Enter');
  await expectValues(page, [
    '所在地 東京都, Accepted',
    '所在地 港区, Accepted',
    '別名 羽田エアポート, Accepted',
    '運営者 ＡＮＡ, Accepted',
    '種類 エアポート, Accepted',
  ]);
  const [{ attributes }] = await readRows(page, 'categories');
  expect(attributes.at(-1)).toMatchObject({ name: '種類', added: true });
});

test('someone with no labels at all makes the first attribute from the picker', async ({
  page,
}) => {
  await openApp(page);
  const files = { 'plain/Shop/1.txt': '青葉書店\n駅前の本屋\n' };
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), files));
  await whenReady(page);
  await article(page).press('s');
  await press(page, 'l');
  await page.keyboard.type('店名');
  await press(page, 'Enter');
  await expectValues(page, ['店名 青葉書店, Accepted']);
});

test('suggestions stay put until asked for, and done accepts exactly those on screen', async ({
  page,
}) => {
  await openWard(page, '<p>東京都の羽田と日本</p>', { others: ['<p>大阪府の空港</p>'] });
  const [tokyo, haneda, japan] = [
    ['所在地', 0, 3],
    ['別名', 4, 6],
    ['国', 7, 9],
  ];
  await suggest(page, { 2: [tokyo], 3: [['所在地', 0, 3]] });
  await expectValues(page, ['所在地 東京都, Suggested 50%']);
  await suggest(page, { 2: [haneda] });
  await expect(button(page, 'Newer suggestions')).toBeVisible();
  await expectValues(page, ['所在地 東京都, Suggested 50%']);
  await press(page, 'u');
  await expectValues(page, ['別名 羽田, Suggested 50%']);
  await suggest(page, { 2: [tokyo, japan], 3: [['所在地', 0, 2]] }, 'second');
  await expectValues(page, ['所在地 東京都, Suggested 50%', '国 日本, Suggested 50%']);

  await suggest(page, { 2: [haneda, japan] }, 'second');
  await expect(button(page, 'Newer suggestions')).toBeVisible();
  await page.getByRole('checkbox', { name: '国' }).uncheck();
  await press(page, 'd');
  await expect(inspector(page)).toContainText('所在地大阪Suggested');
  await press(page, 'Shift+P');
  await page.getByRole('checkbox', { name: '国' }).check();
  await expectValues(page, ['所在地 東京都, Accepted', '国 日本, Suggested 50%']);
  const [{ attributes }] = await readRows(page, 'finished');
  expect(attributes).toEqual(['所在地', '別名', '母都市', '運営者']);

  await goToPage(page, 3);
  await press(page, 'z');
  await expectValues(page, ['別名 羽田, Suggested 50%', '国 日本, Suggested 50%']);
  await expect(saveState(page)).toHaveText('Saved');
  expect(await readRows(page, 'finished')).toEqual([]);

  await press(page, 'd');
  await expect(article(page)).toContainText('大阪府');
  await whenReady(page);
  await press(page, 'd');
  await expect(page.getByText('No other page is waiting')).toBeVisible();
  await whenReady(page);
  await press(page, 'Shift+D');
  await expect
    .poll(async () => (await readRows(page, 'finished')).map(({ id }) => id))
    .toEqual(['2']);
});

test('every occurrence is labelled, relabelled or rejected, with a preview, opt-outs and one undo', async ({
  page,
}) => {
  await openWard(page, '<p>[パリ|所在地]とパリ、パリジャンと北のパリ</p><script>"パリ"</script>', {
    others: ['<p>南の<a href="/">パ</a>リへ</p>', '<p>ローマ</p>'],
  });
  const options = page.getByRole('listbox').getByRole('option');
  const imported = '所在地 パリ, Imported';
  await press(page, 'j', 'Shift+E');
  await expect(options).toHaveText([
    /パリと/,
    /ジャン.*Inside a word/,
    /北のパリ/,
    /別題3.*南のパリへ/,
  ]);
  await expect(button(page, 'Label 3 on 2 pages')).toBeEnabled();
  await expectAccessible(page);
  await press(page, 'Space', 'Enter');
  await expectValues(page, [imported, '所在地 パリ, Accepted']);
  await expect(page.locator('aside li').last()).toHaveAttribute('data-key', '2:14-2:16 所在地');

  await press(page, 'l', '4', 'Enter', 'Shift+E');
  await expect(button(page, 'Relabel 2 on 2 pages')).toBeEnabled();
  await press(page, 'Enter');
  await expectValues(page, ['母都市 パリ, Accepted', '母都市 パリ, Accepted']);
  await press(page, 'r', 'e');
  await button(page, 'Reject 1 on 1 page').click();
  await expectValues(page, ['母都市 パリ, Rejected', '母都市 パリ, Rejected']);
  await goToPage(page, 3);
  await expectValues(page, ['母都市 パリ, Accepted']);

  await press(page, 'z', 'z', 'z', 'z');
  await expectValues(page, [imported, '所在地 パリ, Accepted']);
  await press(page, 'z');
  await expectValues(page, [imported]);
  await expect(saveState(page)).toHaveText('Saved');
  expect(await readRows(page, 'decisions')).toEqual([]);
});

test('merged and renamed attributes show as people know them', async ({ page }) => {
  await openWard(page, '<p>[東京都|所在地]の[羽田|別名]</p>');
  const attributes = [
    { name: '所在地', label: '場所', description: '市区町村まで' },
    { name: '別名', mergedInto: '所在地' },
  ];
  await putRows(page, { categories: [{ name: CATEGORY, attributes }] });
  await expectValues(page, ['場所 東京都, Imported', '場所 羽田, Imported']);
  await expect(painted(page, '羽田').locator('[data-label]')).toHaveText('場所');
  await press(page, 'j', 'l');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText(['場所1']);
  await expect(page.getByRole('dialog')).toContainText('市区町村まで');
});

test('the model offers doubtful spans on the number keys, completes text and ranks attributes', async ({
  page,
}) => {
  await openApp(page);
  await button(page, 'Open the sample').click();
  const rows = page.locator('aside li');
  await expect(rows.and(page.locator('[data-status=suggested]')).first()).toBeVisible();
  await article(page).press('m');
  const offers = page.getByRole('region', { name: 'Possibly missed' }).locator('[data-key]');
  const key = await offers.first().getAttribute('data-key');
  const row = rows.and(page.locator(`[data-key="${key}"]`));
  await expect(row).toHaveCount(0);
  await expectAccessible(page);
  await press(page, '1');
  await expect(row).toHaveAttribute('data-status', 'accepted');
  await expect(offers.first()).toHaveAttribute('data-key', key);

  await press(page, 'z');
  await expect(row).toHaveCount(0);

  const [quote, attribute] = await offers.first().locator('[lang=ja]').allTextContents();
  await press(page, 'f');
  await page.keyboard.type([...quote][0]);
  const completions = page.getByRole('option').filter({ hasText: /model$/ });
  await completions.getByText(quote, { exact: true }).first().click();
  await expect(page.getByRole('listbox').getByRole('option').first()).toContainText(attribute);
});
