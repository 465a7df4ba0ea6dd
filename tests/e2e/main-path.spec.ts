import { expect } from '@playwright/test';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  button,
  cli,
  download,
  downloadSubmission,
  drop,
  dropAndClose,
  figure,
  modelCard,
  openApp,
  openSubmission,
  pageList,
  pick,
  predictTargets,
  readRecords,
  test,
  train,
  values,
} from './app.ts';
import { switchLearning } from './learning-page.ts';
import { CATEGORY, jsonLines, lighthouses, sliceAt, writeFiles } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';

const { pages, files, tokenFiles, labels, answers, characters } = lighthouses();
const bert = tinyBert({ text: characters.join('') });
const folder = (name, content) => writeFiles(test.info().outputPath(name), content);

test('from the drop, through BERT, a correction and a reload, to a submission with true offsets', async ({
  page,
  requests,
  baseURL,
}) => {
  await openApp(page);
  const report = await drop(page, folder('data', files));
  await expect(figure(report, 'New pages')).toHaveText(String(pages.length));
  await expect(figure(report, 'New labels')).toHaveText(String(labels.length));
  await button(report, 'Close').click();

  // With no page open, only the jobs load the runtime.
  await page.getByRole('link', { name: 'Models' }).click();
  await train(page, { folder: await writeEncoder(bert, test.info().outputPath('tiny-bert')) });
  const threads = await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 8));
  await expect(page.getByText(`WASM · int8 · ${threads} thread`)).toBeVisible();
  expect(requests.filter((url) => /asyncify|webgpu|dictionary/.test(url))).toEqual([]);
  const earlier = requests.length;
  await predictTargets(page);
  // The runtime loads its glue script once, and each further thread loads it again.
  expect(requests.slice(earlier).filter((url) => url.endsWith('.mjs'))).toHaveLength(threads);

  await page.getByRole('link', { name: 'Pages', exact: true }).click();
  await pageList(page)
    .getByRole('link', { name: /鶴崎灯台/ })
    .click();
  const years = values(page, '初点灯');
  await years
    .getByRole('button', { name: /^1961年, Suggested/ })
    .first()
    .click();
  await button(page, 'Reject').click();
  await values(page, '所在地')
    .getByRole('button', { name: /Suggested/ })
    .first()
    .click();
  await button(page, 'Accept').click();
  await expect(page.getByRole('status', { name: 'Changes' })).toHaveText('Saved');
  await page.reload();
  await expect(values(page, '所在地').getByRole('button', { name: /Accepted/ })).toHaveCount(1);

  const dialog = await openSubmission(page);
  await expect(figure(dialog, 'From people')).toHaveText('1');
  await expect(figure(dialog, 'From the model')).toHaveText(String(answers.length - 2));
  await expect(figure(dialog, 'Predicted')).toHaveText('3');
  const { records } = await downloadSubmission(page, CATEGORY);
  const rejected = answers.find((record) => record.text_offset.text === '1961年');
  expect(records).toEqual(answers.filter((record) => record !== rejected));
  for (const { page_id, text_offset, html_offset } of records) {
    expect(sliceAt(files[`plain/${CATEGORY}/${page_id}.txt`], text_offset)).toBe(text_offset.text);
    expect(sliceAt(files[`html/${CATEGORY}/${page_id}.html`], html_offset)).toBe(html_offset.text);
  }

  await openSubmission(page);
  await page.getByRole('radio', { name: /output alone/ }).check();
  await expect(figure(dialog, 'From people')).toHaveText('0');
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);
  expect(requests.filter((url) => !url.replace(/^blob:/, '').startsWith(baseURL))).toEqual([]);
});

test('a Japanese encoder comes by name from a mirror, and then predicts with the mirror gone', async ({
  page,
  requests,
}) => {
  const settings = { tokenizer_class: 'BertJapaneseTokenizer', word_tokenizer_type: 'mecab' };
  const encoder = new Map(bert.files).set(
    'tokenizer_config.json',
    new Blob([JSON.stringify(settings)]),
  );
  const { mirror, stop } = await startHub('test/tiny-japanese', encoder);
  await openApp(page);
  await dropAndClose(page, folder('data', files));
  await train(page, { name: 'test/tiny-japanese', mirror });
  expect(requests.some((url) => url.includes('/dictionary/'))).toBe(true);
  stop();

  await page.reload();
  await predictTargets(page);
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);
});

test('a partial submission needs an explicit choice', async ({ page }) => {
  await openApp(page);
  await dropAndClose(page, folder('data', files));
  await switchLearning(page, false);
  await train(page);
  await pageList(page)
    .getByRole('link', { name: /鶴崎灯台/ })
    .click();
  await expect(pageList(page).getByText('Target · predicted')).toHaveCount(1);

  const dialog = await openSubmission(page);
  await expect(figure(dialog, 'Not yet predicted')).toHaveText('2');
  await expect(button(dialog, `Download ${CATEGORY}.json`)).toBeDisabled();
  await dialog.getByRole('checkbox', { name: /partial submission/ }).check();
  const { records } = await downloadSubmission(page, CATEGORY);
  expect(records).toEqual(answers.filter(({ title }) => title === '鶴崎灯台'));
});

test('tokens alone give exact offsets, and quote rebuilt text until the plain files come', async ({
  page,
}) => {
  await openApp(page);
  await pick(page, 'Add a folder', folder('tokenised', tokenFiles));
  await button(page, 'Close').click();
  await train(page);
  await predictTargets(page);
  const dialog = await openSubmission(page);
  await expect(dialog).toContainText('text is rebuilt from the tokens');
  const { records } = await downloadSubmission(page, CATEGORY);
  expect(records.map((record) => record.text_offset)).toEqual(answers.map((a) => a.text_offset));
  expect(records.some((record) => 'html_offset' in record)).toBe(false);

  await dropAndClose(page, `${folder('data', files)}/plain`);
  await openSubmission(page);
  await expect(figure(dialog, 'Predicted')).toHaveText('3');
  await expect(dialog).not.toContainText('rebuilt');
});

test('a model file moves from the terminal to the app, and from the app to the terminal', async ({
  page,
}) => {
  const data = folder('data', files);
  const encoder = await writeEncoder(bert, test.info().outputPath('tiny-bert'));
  const [model, result] = ['cli.shinra-model', 'result.json'].map((name) =>
    test.info().outputPath(name),
  );
  cli('train', data, '--encoder', encoder, '--out', model);
  await openApp(page);
  await dropAndClose(page, data, model);
  await predictTargets(page);
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);

  await train(page);
  await page.getByRole('link', { name: 'Models' }).click();
  const lite = modelCard(page, /^lite/);
  await expect(lite).toContainText('Current');
  cli('predict', data, '--model', await download(page, button(lite, 'Download')), '--out', result);
  expect(readRecords(result)).toEqual(answers);

  await button(page, 'Make current').click();
  await page.getByRole('link', { name: 'Pages' }).click();
  await expect(pageList(page).getByText('Target · predicted')).toHaveCount(3);
});

test('a result is scored against the labels, or against any answers', async ({ page }) => {
  const towns = (records) => jsonLines(records.filter(({ attribute }) => attribute === '所在地'));
  const scored = folder('scored', {
    'towns.json': towns([...labels, ...answers]),
    'answers.json': towns(answers),
  });
  await openApp(page);
  await dropAndClose(page, folder('data', files));
  await page.getByRole('link', { name: 'Scores' }).click();
  const cells = (name) =>
    page
      .getByRole('table', { name: 'By text offsets' })
      .getByRole('row', { name })
      .getByRole('cell');

  await pick(page, 'Choose the result', `${scored}/towns.json`);
  await expect(cells('Micro average')).toHaveText([
    '1.000',
    '0.500',
    '0.667',
    '95% interval 0.667–0.667',
    '48',
  ]);
  await expect(cells('初点灯')).toHaveText(['0.000', '0.000', '0.000', '24']);
  await expect(page.getByText('Not scored: 3 pages')).toBeVisible();
  await pick(page, 'Choose the answers', `${scored}/answers.json`);
  await expect(cells('Micro average')).toHaveText([
    '1.000',
    '1.000',
    '1.000',
    '95% interval 1.000–1.000',
    '6',
  ]);
});
