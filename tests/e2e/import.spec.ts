import { expect } from '@playwright/test';
import { join } from 'node:path';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  button,
  drop,
  dropAndClose,
  figure,
  openApp,
  pageList,
  pick,
  test,
  values,
} from './app.ts';
import { CATEGORY, jsonLines, lighthouses, writeFiles } from './lighthouses.ts';

const { files, labels } = lighthouses();
const LABELS = `annotation/${CATEGORY}_dist.json`;
const write = (content) => writeFiles(test.info().outputPath('data'), content);

test('loose files join into pages over several drops, in any order', async ({ page }) => {
  const data = write(files);
  const loose = (kind, ...names) => names.map((name) => join(data, kind, CATEGORY, name));
  await openApp(page);

  const report = await drop(page, ...loose('html', '101.html', '113.html'));
  await expect(report).toContainText('no category yet');
  await button(report, 'Close').click();
  await pick(page, 'Add files', join(data, LABELS));
  await expect(report).toContainText('Labels are waiting for 11 pages');
  await button(report, 'Close').click();
  await drop(page, ...loose('plain', '101.txt', '102.txt'));
  await expect(figure(report, 'New pages')).toHaveText('1');
  await expect(figure(report, 'Updated pages')).toHaveText('1');
  await button(report, 'Close').click();

  await expect(page.getByRole('combobox', { name: 'Category' })).toHaveText(CATEGORY);
  await expect(pageList(page).getByRole('link')).toHaveText([
    /青崎灯台Labelled · 4 spans/,
    /赤崎灯台Labelled · 4 spans/,
    /梅崎灯台Target/,
  ]);
  await pageList(page)
    .getByRole('link', { name: /赤崎灯台/ })
    .click();
  await expect(values(page, '所在地').getByRole('button', { name: /^𠮷野村/ })).toHaveCount(2);
});

test('a bad file or label is named with its line and cause, and the rest still load', async ({
  page,
}) => {
  const [first, ...rest] = labels;
  const misquoted = {
    ...first,
    html_offset: undefined,
    text_offset: { ...first.text_offset, text: '別の町' },
  };
  await openApp(page);
  const report = await drop(
    page,
    write({
      ...files,
      [LABELS]: `${jsonLines([misquoted])}{"page_id": \n${jsonLines(rest)}`,
      [`plain/${CATEGORY}/999.txt`]: Buffer.from([0x93, 0x94, 0x91, 0xe4]),
      'broken.shinra-model': 'This is no model.',
    }),
  );
  const problem = (words) => report.getByRole('listitem').filter({ hasText: words });
  await expect(figure(report, 'New pages')).toHaveText('15');
  await expect(figure(report, 'Labels set aside')).toHaveText('1');
  await expect(problem('_dist.json, line 1')).toContainText('別の町');
  await expect(problem('_dist.json, line 2')).toContainText('JSON');
  await expect(problem('999.txt')).toContainText('UTF-8');
  await expect(problem('broken.shinra-model')).toContainText('model file');

  await page.reload();
  await page.getByRole('link', { name: 'Set aside' }).click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/line 1.*別の町/]);
});

test('a dropped encoder is offered for training, and its vocab.txt is not taken as data', async ({
  page,
}) => {
  await openApp(page);
  await dropAndClose(page, write(files));
  const dialog = await drop(
    page,
    await writeEncoder(tinyBert(), test.info().outputPath('my-bert')),
  );
  await expect(dialog.getByRole('radio', { name: /^Balanced my-bert/ })).toBeChecked();
});

test('a long page list draws only the rows in view, and filters by title, id and role', async ({
  page,
}) => {
  await openApp(page);
  await dropAndClose(page, write(lighthouses(288).files));
  const rows = pageList(page).getByRole('link');
  await expect(page.getByLabel('Pages to show')).toContainText('All pages (300)');
  expect(await rows.count()).toBeLessThan(50);
  await page.getByLabel('Filter by title or id').fill('４００');
  await expect(rows).toHaveText([/亀崎灯台/]);
  await page.getByLabel('Filter by title or id').fill('青崎');
  await page.getByLabel('Pages to show').selectOption('labelled');
  await expect(rows).toHaveText([/青崎灯台Labelled/]);
});
