import { expect } from '@playwright/test';
import {
  button,
  downloadSubmission,
  dropAndClose,
  openApp,
  openSubmission,
  pageList,
  predictTargets,
  test,
} from './app.ts';
import { learningStatus, switchLearning } from './learning-page.ts';
import { writeFiles } from './lighthouses.ts';
import { article, expectValues, pickAttribute, selectText } from './review-page.ts';

const TOWNS = [
  '青森市',
  '盛岡市',
  '秋田市',
  '仙台市',
  '山形市',
  '福島市',
  '水戸市',
  '前橋市',
  '甲府市',
];
const DEBUTS = [
  'アサヒ',
  'ミナト',
  'ツバメ',
  'カエデ',
  'ヒカリ',
  'ノゾミ',
  'コダマ',
  'サクラ',
  'ミズホ',
];

/** Invented artists, with no labels. Their first works are named in the prose alone. */
async function openArtists(page) {
  const files = TOWNS.map((town, nth) => [
    `html/Artist/${nth + 1}.html`,
    `<title>作家${nth + 1} - Wikipedia</title>\n<h1>作家${nth + 1}</h1>\n<div id="mw-content-text">
<table class="infobox"><tr><th>出身</th><td>${town}（旧市街）</td></tr>
<tr><th>血液型</th><td>A型</td></tr></table>
<p>日本の漫画家である。『${DEBUTS[nth]}』でデビューした。好物はカレーである。</p></div>\n`,
  ]);
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), Object.fromEntries(files)));
  await button(page, 'Propose attributes').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: '血液型' }).uncheck();
  await dialog.getByLabel('Attribute for 出身').fill('出身地');
  await button(dialog, 'Use 1 row').click();
  await expectValues(page, [expect.stringMatching(/^出身地 青森市, Suggested/)]);
}

const suggested = (nth) => [
  expect.stringMatching(`^出身地 ${TOWNS[nth]}, Suggested`),
  expect.stringMatching(`^デビュー作 ${DEBUTS[nth]}, Suggested`),
];

async function finish(page, next) {
  await page.getByRole('button', { name: /^Done/ }).click();
  await expect(article(page)).toContainText(DEBUTS[next]);
}

test('with no labels, infobox rows suggest first and finished pages teach the rest', async ({
  page,
}) => {
  await openArtists(page);
  await page.getByRole('link', { name: 'Attributes' }).click();
  await expect(page.getByLabel('Attribute for 出身')).toHaveValue('出身地');
  await page.getByLabel('Name of a new attribute').fill('デビュー作');
  await button(page, 'Add attribute').click();
  await page.getByRole('link', { name: 'Pages' }).click();

  await expectValues(page, suggested(0).slice(0, 1));
  await selectText(page, DEBUTS[0]);
  await pickAttribute(page, 'デビュー作');
  await finish(page, 1);
  await expectValues(page, suggested(1));
  await finish(page, 2);

  // What was learnt outlives a reload, and reaches a page that was not prepared.
  await page.goto('./#/Artist/pages/8');
  await page.reload();
  await expectValues(page, suggested(7));
  await switchLearning(page, false);
  await expectValues(page, suggested(7).slice(0, 1));
  await switchLearning(page, true);
  await learningStatus(page).click();
  await expect(page.getByText('Has learnt from 2 pages')).toBeVisible();
  await learningStatus(page).click();

  await predictTargets(page);
  await openSubmission(page);
  const { records } = await downloadSubmission(page, 'Artist');
  const texts = (name) =>
    records.filter(({ attribute }) => attribute === name).map((record) => record.text_offset.text);
  expect(texts('出身地')).toEqual(TOWNS);
  expect(texts('デビュー作')).toEqual(DEBUTS);
});

test('the tab in use has the learner, and the queue leads through its own order', async ({
  page,
  context,
}) => {
  await openArtists(page);
  const other = await context.newPage();
  await other.goto(page.url().replace(/pages\/1$/, 'pages/7'));
  await expectValues(other, suggested(6).slice(0, 1));
  await expect.poll(() => page.workers()).toEqual([]);

  await other.getByLabel('Order of pages').selectOption('Most to learn first');
  const links = pageList(other).getByRole('listitem').getByRole('link');
  await expect(links.first()).toContainText('作家7');
  const next = Number(/作家(\d)/.exec(await links.nth(1).innerText())[1]);
  await finish(other, next - 1);
  await expect(links.last()).toContainText('作家7');
});
