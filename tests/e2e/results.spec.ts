import { expect } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  button,
  cli,
  download,
  drop,
  dropAndClose,
  figure,
  openApp,
  predictTargets,
  test,
  train,
} from './app.ts';
import { switchLearning } from './learning-page.ts';
import { CATEGORY, jsonLines, lighthouses, writeFiles } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';

const { pages, files } = lighthouses();
const folder = (name, content) => writeFiles(test.info().outputPath(name), content);
const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const visit = (page, view) => link(page.getByRole('banner'), view).click();
const titles = (page) => page.getByRole('rowheader').getByRole('link');
const status = (page) => page.getByRole('main').getByRole('status');
const selected = (page) =>
  page.getByRole('complementary', { name: 'Values' }).locator('[aria-current=true]');
const rejected = (page) => page.getByRole('button', { name: /, Rejected/ });

test('the table sorts, filters and downloads, and a value leads to its span and back', async ({
  page,
}) => {
  await openApp(page);
  await dropAndClose(page, folder('data', files));
  // The learner's suggestions would come at any moment.
  await switchLearning(page, false);
  await train(page);
  await visit(page, 'Table');
  await expect(status(page)).toHaveText('15 pages');
  await page.getByLabel('所在地 filled or empty').selectOption('Empty');
  await page.getByLabel('Pages to show').selectOption('Labelled or done');
  await expect(page.getByText('No page passes the filters')).toBeVisible();
  await button(page, 'Clear filters').click();
  await predictTargets(page);

  await page.getByLabel('所在地 contains').fill('浜田');
  await expect(titles(page)).toHaveText(['青崎灯台', '銀崎灯台', '松崎灯台']);
  await page.getByLabel('所在地 contains').fill('川辺');
  await button(page, '初点灯').click();
  await expect(page.getByRole('columnheader', { name: '初点灯' })).toHaveAttribute(
    'aria-sort',
    'ascending',
  );
  await button(page, '初点灯').click();
  await expect(titles(page)).toHaveText(['梅崎灯台', '西崎灯台', '白崎灯台']);
  await expect(link(page, '1954年')).toHaveAttribute('title', /Suggested \d+%/);
  await expect(link(page, '1919年')).toHaveAttribute('title', '1919年');
  const csv = readFileSync(await download(page, button(page, 'Download CSV')), 'utf8');
  expect(csv.match(/.崎灯台/g)).toEqual(['梅崎灯台', '西崎灯台', '白崎灯台']);

  await link(page, '1954年').click();
  await expect(selected(page)).toContainText('1954年');
  await page.keyboard.press('Delete');
  await expect(rejected(page)).toHaveCount(1);
  await page.goBack();
  await expect(page.getByLabel('所在地 contains')).toHaveValue('川辺');
  // The cell now leads to the year's second mention, which is still suggested.
  const { line_id } = pages[12].records[3].text_offset.start;
  await expect(link(page, '1954年')).toHaveAttribute('href', new RegExp(`span=${line_id}%3A`));

  await visit(page, 'Scores');
  await expect(figure(page, 'Rejected')).toHaveText('1');
  await expect(figure(page, 'Open')).toHaveText('11');
  await expect(figure(page, 'Targets done')).toHaveText('0/3');
  await expect(figure(page, 'Recall')).toHaveText('1.000');
  await page.getByRole('slider', { name: 'Threshold' }).press('End');
  await expect(figure(page, 'Missed')).toHaveText('48');
  await button(page, 'Use this threshold').click();
  await expect(page.getByText('The model now suggests from 1.00 on')).toBeVisible();
  await expect(page.getByText('Predicted 3 target pages')).toBeVisible();
  await expect(figure(page, 'Open')).toHaveText('0');
});

test('search finds titles, text and values whatever their width, and opens each at its place', async ({
  page,
}) => {
  await openApp(page);
  await dropAndClose(page, folder('data', files));
  await visit(page, 'Search');
  const [field, found] = [
    page.getByLabel('Search all pages'),
    page.getByRole('list', { name: 'Pages found' }),
  ];
  await field.fill('１９５４年に');
  await expect(status(page)).toHaveText('1 page, 1 hit');
  await expect(found.locator('mark')).toHaveText(['1954年に']);
  await found.locator('mark').click();
  await expect(page.getByRole('region', { name: 'Selected span' })).toContainText('1954年に');
  await page.goBack();
  await expect(field).toHaveValue('１９５４年に');

  await field.fill('青崎');
  await page.getByLabel('Search in').selectOption('Titles');
  await expect(found.getByRole('link')).toHaveText(['青崎灯台']);
  await page.getByLabel('Search in').selectOption('Values');
  await expect(page.getByText('Nothing found')).toBeVisible();
  await field.fill('𠮷');
  await expect(status(page)).toHaveText('3 pages, 6 hits');
  await found.locator('mark').first().click();
  await expect(selected(page)).toContainText('𠮷野村');
});

test('a result’s errors are told apart, follow the threshold and the gold, and open in their page', async ({
  page,
}) => {
  const [town, year, prose] = pages[0].records.map((record) => ({
    ...record,
    html_offset: undefined,
  }));
  const cut = ({ text_offset: { start, text }, ...rest }, from, to) => ({
    ...rest,
    text_offset: {
      start: { ...start, offset: start.offset + from },
      end: { ...start, offset: start.offset + to },
      text: text.slice(from, to),
    },
  });
  const result = [
    { ...town, score: 0.9 },
    { ...year, attribute: '所在地', score: 0.8 },
    { ...cut(prose, 0, 2), score: 0.7 },
    { ...cut(prose, 2, 3), attribute: '初点灯', score: 0.2 },
  ];
  await openApp(page);
  await dropAndClose(page, folder('data', files));
  await dropAndClose(
    page,
    `${folder('result', { [`${CATEGORY}.json`]: jsonLines(result) })}/${CATEGORY}.json`,
  );
  await visit(page, 'Scores');
  const figures = page.getByRole('region', { name: 'Scores' }).locator('dd');
  await expect(figures).toHaveText(['0.250', '0.250', '0.250', '1', '1', '1', '1']);
  await page.getByRole('slider', { name: 'Threshold' }).fill('0.5');
  await expect(figures).toHaveText(['0.333', '0.250', '0.286', '1', '0', '1', '1']);

  const errors = page.getByRole('region', { name: 'Errors' });
  await errors.getByRole('button', { name: /^Wrong boundary/ }).click();
  await expect(errors.getByRole('link')).toHaveText([/浜田町.*Predicted 浜田 70%/]);
  await errors.getByRole('link').click();
  const list = page.getByRole('navigation', { name: 'Errors on this page' });
  await expect(list.getByRole('link')).toHaveText([
    /^Wrong attribute/,
    /^Wrong boundary/,
    /^Missed/,
  ]);
  await list.getByRole('link', { name: /^Missed/ }).click();
  await expect(list.locator('[aria-current]')).toContainText('Missed');
  await link(page, 'Edit the labels').click();
  await expect(selected(page)).toContainText('1870年');
  await page.keyboard.press('Delete');
  await expect(rejected(page)).toHaveCount(1);

  await visit(page, 'Scores');
  await expect(figure(page, 'Recall')).toHaveText('0.333');
  await expect(page.getByText('The gold is corrected')).toBeVisible();
  await page.getByLabel('Gold labels').selectOption('Original gold');
  await expect(figure(page, 'Recall')).toHaveText('0.250');
  await expect(page.getByText('The gold is the original')).toBeVisible();
});

test('a model from elsewhere is scored on the labelled pages, with a warning', async ({ page }) => {
  const fixture = (...path) => resolve('tests/fixtures/checkpoints', ...path);
  const encoder = readdirSync(fixture('encoder')).map((name) => [
    name,
    new Blob([readFileSync(fixture('encoder', name))]),
  ]);
  const { mirror, stop } = await startHub('test/base', encoder);
  await openApp(page);
  await dropAndClose(page, fixture('Bridge'));
  await drop(page, fixture('attributes.txt'), fixture('two-layer.model'));
  await page.getByLabel('Mirror URL').fill(mirror);
  await page.getByLabel('Encoder’s name').fill('test/base');
  await button(page, 'Import').click();
  await button(page.getByRole('dialog', { name: 'Import finished' }), 'Close').click();
  stop();

  await visit(page, 'Scores');
  await button(page, 'Predict and score').click();
  await expect(page.getByText('may have seen them')).toBeVisible();
  const answers = fixture('Bridge/Bridge_dist.jsonl');
  const expected = JSON.parse(cli('score', answers, fixture('two-layer.jsonl'), '--json'));
  await expect(figure(page, 'F1')).toHaveText(expected.text.micro_ave.F1.toFixed(3));
});
