import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  button,
  download,
  dropAndClose,
  expectAccessible,
  expectNote,
  figure,
  openApp,
  pick,
  test,
  train,
} from './app.ts';
import { CATEGORY, jsonLines, lighthouses, writeFiles } from './lighthouses.ts';

const { files, labels, answers } = lighthouses();
const DIST = `annotation/${CATEGORY}_dist.json`;

const region = (page, name) => page.getByRole('region', { name, exact: true });
const goTo = (page, view) => page.goto(`./#/${CATEGORY}/${view}`);

async function openLighthouses(page, records = labels) {
  await openApp(page);
  const data = writeFiles(test.info().outputPath('data'), { ...files, [DIST]: jsonLines(records) });
  await dropAndClose(page, data);
  await expect(page.getByRole('article')).toBeVisible();
}

async function addResultSet(page, name, records) {
  const folder = writeFiles(test.info().outputPath('results'), { [name]: jsonLines(records) });
  await goTo(page, 'compare');
  await pick(page, 'Add a result file', join(folder, name));
  return page.getByRole('listitem', { name });
}

/** Presses a key once the button for it can be pressed. */
async function pressFor(page, name, key) {
  await expect(button(page, name)).toBeEnabled();
  await page.keyboard.press(key);
}

async function reloadOnceSaved(page) {
  await expect(page.getByRole('status', { name: 'Changes' })).toHaveText('Saved');
  await page.reload();
}

/** The record without its last character. */
function shortened({ html_offset, text_offset: { start, end, text }, ...record }) {
  expect(html_offset.text).toBe(text);
  const text_offset = { start, end: { ...end, offset: end.offset - 1 }, text: text.slice(0, -1) };
  return { ...record, text_offset };
}

test('rapid mode takes one key a suggestion across pages, the most doubtful first', async ({
  page,
}) => {
  await openLighthouses(page);
  const scores = [0.9, 0.5, 0.3, 0.7, 0.4, 0.8];
  const places = answers.filter(({ attribute }) => attribute === '所在地');
  const result = await addResultSet(
    page,
    'system.json',
    places.map((record, nth) => ({ ...record, score: scores[nth] })),
  );
  await button(result, 'Go back to the model').click();
  await button(result, 'Show as suggestions').click();
  await expect(result).toContainText('Shown as suggestions');

  await goTo(page, 'rapid');
  const card = region(page, 'Suggestion');
  await expect(card).toContainText('Confidence 30%');
  await expect(card.getByRole('heading')).toHaveText(places[2].title);
  await expect(card.locator('mark')).toHaveText(places[2].text_offset.text);
  await expectAccessible(page);

  await pressFor(page, 'Accept', 'a');
  await expect(card).toContainText('Confidence 40%');
  await pressFor(page, 'Reject', 'r');
  await expect(region(page, 'Previous suggestion')).toContainText('Rejected');
  await page.keyboard.press('z');
  await expect(card).toContainText('Confidence 40%');
  await expect(page.getByText('5 undecided')).toBeVisible();
  await page.keyboard.press('n');
  await expect(card).toContainText('Confidence 50%');
  // With an input method on, a key is known only by its place.
  await expect(button(page, 'Reject')).toBeEnabled();
  await page.dispatchEvent('body', 'keydown', { key: 'Process', code: 'KeyR' });
  await expect(card).toContainText('Confidence 70%');

  await page.keyboard.press('o');
  await expect(region(page, 'Selected span')).toContainText('confidence 70%');
  await page.goBack();
  await expect(card).toContainText('Confidence 70%');
  await reloadOnceSaved(page);
  await expect(page.getByText('4 undecided')).toBeVisible();

  await goTo(page, 'compare');
  await button(result, 'Go back to the model').click();
  await expect(button(result, 'Show as suggestions')).toBeVisible();
  await goTo(page, 'rapid');
  await expect(page.getByText('No suggestion is waiting')).toBeVisible();
});

test('checking the labels finds planted errors, which are fixed, dismissed and listed', async ({
  page,
}) => {
  const [omitted, mislabelled] = [labels[3], labels[10]];
  await openLighthouses(
    page,
    labels
      .filter((record) => record !== omitted)
      .map((record) => (record === mislabelled ? { ...record, attribute: '初点灯' } : record)),
  );
  await goTo(page, 'check');
  await button(page, 'Check the labels').click();
  const rows = page.getByRole('list', { name: 'Findings' }).getByRole('button');
  const top = rows.and(page.locator('li:nth-child(-n+2) > *'));
  const [missing, wrong] = ['Missing label', 'Wrong attribute'].map((hasText) =>
    top.filter({ hasText }),
  );
  await expect(missing).toContainText(omitted.title);
  await expect(wrong).toContainText(mislabelled.title);
  await expectAccessible(page);

  await missing.click();
  await pressFor(page, 'Dismiss', 'r');
  await expect(missing).toContainText('Dismissed');
  await wrong.click();
  await pressFor(page, 'Fix', 'a');
  await expect(wrong).toContainText('Fixed');
  await page.keyboard.press('z');
  await expect(wrong).not.toContainText('Fixed');
  await page.keyboard.press('Shift+Z');
  await reloadOnceSaved(page);
  await expect(page.getByText('1 fixed · 1 dismissed')).toBeVisible();

  const corrections = async () => {
    const path = await download(page, button(page, 'Download corrections'));
    return readFileSync(path, 'utf8').trim().replaceAll('"', '').split('\r\n').slice(1);
  };
  const cells = ({ attribute, text_offset: { text, start, end } }) =>
    [attribute, text, start.line_id, start.offset, end.line_id, end.offset].join();
  const relabelled = `${mislabelled.page_id},${mislabelled.title},relabelled,${cells({ ...mislabelled, attribute: '初点灯' })},${cells(mislabelled)}`;
  expect(await corrections()).toEqual([relabelled]);

  await missing.click();
  await pressFor(page, 'Fix', 'a');
  await expect(page.getByText('2 fixed · 0 dismissed')).toBeVisible();
  await expect(page.getByRole('status', { name: 'Changes' })).toHaveText('Saved');
  expect(await corrections()).toEqual([
    `${omitted.page_id},${omitted.title},added,,,,,,,${cells(omitted)}`,
    relabelled,
  ]);

  await wrong.click();
  await pressFor(page, 'Open in page', 'o');
  await expect(region(page, 'Selected span')).toContainText(mislabelled.text_offset.text);
});

test("a colleague's file is compared, settled and deleted, and a model is asked to predict", async ({
  page,
}) => {
  await openLighthouses(page);
  // Of three pages, the first has another boundary and lacks a label, and the second has another attribute.
  const theirs = labels.slice(0, 12).with(0, shortened(labels[0]));
  theirs[5] = { ...theirs[5], attribute: '所在地' };
  const result = await addResultSet(page, `${CATEGORY}_dist.json`, theirs.toSpliced(3, 1));
  await expect(result).toContainText('3 pages');
  await expect(figure(page, 'Agreement (F1)')).toHaveText((18 / 23).toFixed(3));
  for (const kind of ['Only in A', 'Other boundary', 'Other attribute']) {
    await expect(figure(page, kind)).toHaveText('1');
  }
  await expect(page.getByRole('row', { name: '初点灯' }).getByRole('cell')).toHaveText([
    '6',
    '4',
    '4',
    '0.800',
  ]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Settle the differences' }).click();
  const differences = page.getByRole('list', { name: 'Differences' }).getByRole('button');
  await expect(differences).toHaveCount(2);
  await expect(page.getByRole('article').locator('[data-quote="浜田"] [data-label]')).toHaveText(
    '所在地B',
  );
  await expectAccessible(page);
  await pressFor(page, 'Take B', 'b');
  await expect(differences.first()).toContainText('B taken');
  await button(page, 'Take A').click();
  await expect(differences).toHaveText([/Other attribute/]);
  await page.keyboard.press('z');
  // Back on the first page, where the boundary is now the same in both.
  await expect(differences).toHaveText([/Only in A/]);
  await expect(differences).not.toContainText('taken');
  await pressFor(page, 'B for the rest', 'Shift+B');
  await expect(page.getByRole('status', { name: 'Changes' })).toHaveText('Saved');

  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(figure(page, 'Differences')).toHaveText('1');
  await page.getByLabel('Set A').selectOption('Imported labels');
  await expect(figure(page, 'Differences')).toHaveText('3');
  await expect(figure(page, 'Unsettled')).toHaveText('1');

  await train(page);
  await goTo(page, 'compare');
  const option = page.getByLabel('Set A').getByRole('option', { name: /^lite/ });
  await page.getByLabel('Set A').selectOption(await option.getAttribute('value'));
  await button(page, 'Predict with A').click();
  await expect(figure(page, 'Pages')).toHaveText('3');

  await button(result, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(result).toHaveCount(0);
  await goTo(page, 'check');
  await download(page, button(page, 'Download corrections'));
  await expectNote(page, 'Downloaded 2 corrections');
});
