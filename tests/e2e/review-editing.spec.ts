import { expect } from '@playwright/test';
import { button, downloadSubmission, openApp, openSubmission, test } from './app.ts';
import { sliceAt } from './lighthouses.ts';
import {
  article,
  CATEGORY,
  drag,
  expectValues,
  inspector,
  openWard,
  painted,
  pickAttribute,
  placeOf,
  press,
  saveState,
  selectText,
  value,
} from './review-page.ts';

test('a selection exports offsets that slice the source, across entities, tags, comments and ruby', async ({
  page,
}) => {
  const markup = '京</a> &amp; <!-- 注\n釈 --><ruby>港<rt>みなと</rt></ruby><b>区';
  const { html } = await openWard(page, `<p>𠮷野👩‍✈️<a href="/">東${markup}役所</b></p>`);
  await selectText(page, '京', '区');
  await pickAttribute(page, '所在地');
  await expect(saveState(page)).toHaveText('Saved');

  const dialog = await openSubmission(page);
  await dialog.getByRole('checkbox').check();
  const [{ html_offset, text_offset }] = (await downloadSubmission(page, CATEGORY)).records;
  expect(sliceAt(html, html_offset)).toBe(markup);
  expect(text_offset).toEqual({
    start: { line_id: 2, offset: 7 },
    end: { line_id: 2, offset: 16 },
    text: '京 & 港みなと区',
  });
});

test('any text can be selected: one character, backwards, and over a wrap, a link and a line end', async ({
  page,
}) => {
  const long = 'あ'.repeat(90);
  await openWard(page, `<p>東京都</p>\n<p>始${long}<a href="/">港区</a>の</p>\n<p>空終港</p>`);
  await selectText(page, '京');
  await page.getByRole('combobox', { name: 'Attribute' }).fill('都');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/母都市/, /Create/]);
  await press(page, 'Enter');
  await selectText(page, '始', '終', true);
  await press(page, '2', 'Enter');
  await selectText(page, '区', '空');
  await press(page, 'ArrowDown', 'Enter');
  await selectText(page, '東');
  await press(page, 'Escape');
  await expectValues(page, [
    `別名 始${long}港区の\n空終, Accepted`,
    '国 区の\n空, Accepted',
    '母都市 京, Accepted',
  ]);
});

test('keys and buttons move an edge by whole characters', async ({ page }) => {
  await openWard(page, '<p>葛\u{E0100}[東|所在地]𠮷👩‍✈️野</p>');
  await press(page, 'j', 'ArrowRight', 'ArrowRight', 'Shift+ArrowLeft');
  await expectValues(page, ['所在地 葛\u{E0100}東𠮷👩‍✈️, Accepted']);
  await button(page, 'Move the end left').click();
  await button(page, 'Move the start right').click();
  await expectValues(page, ['所在地 東𠮷, Accepted']);
});

test('dragging a handle keeps the span’s origin, and one undo restores it', async ({ page }) => {
  await openWard(page, '<p>日本の[東京|所在地]都<a href="/">港𠮷区</a></p>');
  await value(page, '東京').click();
  const dragEdge = async (edge, x) => {
    const knob = await article(page).locator(`[data-edge=${edge}] > *`).boundingBox();
    await drag(page, [knob.x + 9, knob.y + 9], [x, knob.y + 9]);
  };
  await dragEdge('end', (await placeOf(page, '𠮷')).right - 3);
  await expectValues(page, ['所在地 東京都港𠮷, Accepted']);
  await expect(inspector(page)).toContainText('imported label · was 所在地 “東京”');
  await dragEdge('start', (await placeOf(page, '本の')).left);
  await expectValues(page, ['所在地 本の東京都港𠮷, Accepted']);
  await button(page, 'Undo').click();
  await expectValues(page, ['所在地 東京都港𠮷, Accepted']);
  await button(page, 'Undo').click();
  await expectValues(page, ['所在地 東京, Imported']);
});

test('a span is relabelled, and rejected and restored from the list', async ({ page }) => {
  await openWard(page, '<p>[東京都|所在地]の空港</p>');
  await press(page, 'j', 'l');
  await expect(page.getByRole('combobox', { name: 'Attribute' })).toBeEmpty();
  await pickAttribute(page, '運営者');
  await value(page, '東京都').hover();
  await button(page, 'Reject this value').click();
  await expectValues(page, ['運営者 東京都, Rejected']);
  await press(page, 'Escape');
  await page.getByRole('checkbox', { name: 'Rejected' }).uncheck();
  await expect(painted(page, '東京都')).toHaveCount(0);
  await page.getByRole('checkbox', { name: 'Rejected' }).check();
  await value(page, '東京都').hover();
  await button(page, 'Accept this value').click();
  await expectValues(page, ['運営者 東京都, Accepted']);
});

test('suggestions are decided one key each, and the three states look different', async ({
  page,
}) => {
  await openApp(page);
  await button(page, 'Open the sample').click();
  await expect(value(page, /, Suggested \d+%/).first()).toBeVisible();
  const count = await value(page, /, Suggested/).count();
  await press(page, 'n', 'a', 'r', 'a');
  await expect(value(page, /, Accepted/)).toHaveCount(2);
  await expect(value(page, /, Rejected/)).toHaveCount(1);
  const lineOf = (status) =>
    article(page)
      .locator(`[data-status=${status}] [data-box]`)
      .first()
      .evaluate((box) => getComputedStyle(box, '::after').borderTopStyle);
  const lines = await Promise.all(['suggested', 'accepted', 'rejected'].map(lineOf));
  expect(lines).toEqual(['dashed', 'solid', 'dotted']);

  await press(page, 'Shift+A');
  await expect(value(page, /, Accepted/)).toHaveCount(count - 1);
  await press(page, 'Control+z');
  await expect(value(page, /, Suggested/)).toHaveCount(count - 3);
});

test('no key fires while composing, typing or in a dialog, and keys work with an input method on', async ({
  page,
}) => {
  await openWard(page, '<p>[東京都|所在地]の空港</p>');
  const send = (init) => page.locator('body').dispatchEvent('keydown', init);
  await press(page, 'j');
  await send({ key: 'r', code: 'KeyR', isComposing: true });
  await page.getByLabel('Filter by title or id').press('r');
  await article(page).press('?');
  await expect(page.getByRole('dialog')).toContainText('Move the start left');
  await press(page, 'r', 'Escape', 'l');

  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: '国', selectionStart: 1, selectionEnd: 1 });
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/国/]);
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', code: 'Enter' });
  await session.send('Input.insertText', { text: '国' });
  await expectValues(page, ['所在地 東京都, Imported']);
  await press(page, 'Enter');
  await expectValues(page, ['国 東京都, Accepted']);

  await send({ key: 'Process', code: 'KeyR', keyCode: 229 });
  await expectValues(page, ['国 東京都, Rejected']);
  await send({ key: 'ち', code: 'KeyA' });
  await expectValues(page, ['国 東京都, Accepted']);
});
