import { expect } from '@playwright/test';
import { tinyBert } from '../support/tiny-bert.ts';
import {
  button,
  downloadSubmission,
  drop,
  dropAndClose,
  expectNote,
  openApp,
  openSubmission,
  predictTargets,
  train,
} from './app.ts';
import { test } from './hosted.ts';
import { learningStatus } from './learning-page.ts';
import { CATEGORY, jsonLines, lighthouses, writeFiles } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const { files, pages, labels, answers, characters } = lighthouses();
const bert = tinyBert({ text: characters.join(''), layers: 1 });
const outside = (requests, baseURL) =>
  requests.filter((url) => !url.replace(/^blob:/, '').startsWith(new URL(baseURL).origin));

test('a dropped model fetches its encoder only once the user asks, and nothing else leaves', async ({
  page,
  requests,
  baseURL,
}) => {
  const { mirror, seen } = await startHub('test/tiny', bert.files);
  const data = writeFiles(test.info().outputPath('data'), files);
  const model = test.info().outputPath('named.shinra-model');
  const args = ['train', data, '--encoder', 'test/tiny', '--hub', mirror, '--out', model];
  const env = { ...process.env, SHINRA_CACHE: test.info().outputPath('cache') };
  await promisify(execFile)(process.execPath, ['dist/cli/main.js', ...args], { env });
  seen.length = 0;

  // With the mirror named beforehand, a download that nobody asked for would go there.
  await page.addInitScript((hubUrl) => {
    localStorage.setItem('mirror', JSON.stringify({ state: { hubUrl }, version: 0 }));
  }, mirror);
  await openApp(page);
  await dropAndClose(page, data, model);
  await page.goto(`./#/${CATEGORY}/pages/113`);
  await expect(page.getByText('needs the encoder test/tiny')).toBeVisible();
  await expect(learningStatus(page)).toHaveText('Learning: Stopped');
  await button(page, 'Not now').click();
  await button(page, 'Predict all targets').click();
  await expect(page.getByRole('contentinfo')).toContainText('Download the encoder test/tiny first');
  expect(seen).toEqual([]);
  expect(outside(requests, baseURL)).toEqual([]);

  await button(page, 'Download the encoder').click();
  await expectNote(page, 'The encoder is ready');
  const asked = [...seen];
  await expect(page.getByRole('button', { name: /, Suggested/ }).first()).toBeVisible();
  await page.reload();
  await predictTargets(page);
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);
  expect(seen).toEqual(asked);
  expect(new Set(outside(requests, baseURL))).toEqual(
    new Set(asked.map(({ url }) => mirror + url)),
  );
  for (const { method, url, headers } of asked) {
    expect(`${method} ${url}`).toMatch(/^GET \/(api\/models\/)?test\/tiny\/[\w/.]+$/);
    expect([headers.referer, headers.cookie]).toEqual([undefined, undefined]);
  }
});

test('markup in pages, titles, values and names stays text on every screen', async ({
  page,
  requests,
  baseURL,
}) => {
  const { mirror: trap, seen } = await startHub('test/none', new Map());
  const markup = (name) =>
    `<img src="${trap}/${name}" onerror="window.ran=1"><a href="javascript:window.ran=1">${name}</a>`;
  const escaped = (html) => html.replaceAll('<', '&lt;');
  const planted = `<script>window.ran=1</script><script src="${trap}/s"></script><base href="${trap}/">
    <link rel="stylesheet" href="${trap}/l"><meta http-equiv="refresh" content="0;url=${trap}/m">
    <p style="background:url(${trap}/b)" onclick="window.ran=1">${markup('link')}${escaped(markup('text'))}</p>
    <svg onload="window.ran=1"><image href="${trap}/v"/></svg><iframe src="${trap}/f"></iframe></div>`;
  // A category takes its name from a folder, so it holds no slash.
  const category = '<img src=x onerror=ran=1>';
  const attribute = markup('attribute');
  const records = labels.map((record) => ({
    ...record,
    title: markup('title'),
    attribute: record.attribute === '所在地' ? attribute : record.attribute,
    text_offset: undefined,
  }));
  const hostile = Object.fromEntries(
    pages.map(({ id, html }) => [
      `html/${category}/${id}.html`,
      html.replace('<title>', `<title>${escaped(markup('title'))}`).replace('</div>', planted),
    ]),
  );
  hostile[`annotation/${category}_dist.json`] = jsonLines(records);
  hostile[`${category}.json`] = `${markup('broken')}\n`;

  const expectOnlyText = async () => {
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
    const live = page
      .locator('body')
      .locator(
        'img:not([src*=logo]), image, script, iframe, base, link, meta, [onerror], [onclick], [onload], [style*="url("], [href]:not([href^="#"])',
      );
    expect(await live.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML))).toEqual([]);
  };
  await openApp(page);
  const report = await drop(page, writeFiles(test.info().outputPath('data'), hostile));
  await expect(report).toContainText(category);
  await expectOnlyText();
  await button(report, 'Close').click();
  await train(page);
  await predictTargets(page);
  await expect(page.getByRole('article')).toContainText(markup('text'));
  await expect(page.getByRole('navigation', { name: 'Page list' })).toContainText(markup('title'));
  await expect(page.getByRole('complementary')).toContainText(attribute);
  await page
    .getByRole('article')
    .getByText(markup('text'))
    .click({ position: { x: 4, y: 8 } });

  const header = page.getByRole('banner').first();
  const views = await header.getByRole('navigation').getByRole('link').all();
  expect(views.length).toBeGreaterThan(8);
  for (const link of views) {
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
    if ((await link.textContent()) === 'Search') {
      await page.getByRole('searchbox').fill('<img');
      await expect(page.getByRole('main')).toContainText('onerror="window.ran=1"');
    }
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expectOnlyText();
  }
  for (const name of ['Train', 'Export', 'Submission']) {
    await button(header, name).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectOnlyText();
    await page.keyboard.press('Escape');
  }
  await page.goto('./#/');
  await expect(page.getByRole('link', { name: category })).toBeVisible();
  await expectOnlyText();
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(seen).toEqual([]);
  expect(outside(requests, baseURL)).toEqual([]);
});

/** In a page or a worker: whether code from a string runs, and whether a request gets out. */
async function attempt(url) {
  await new Promise((later) => setTimeout(later));
  setTimeout('self.ran = true');
  await new Promise((later) => setTimeout(later));
  const fetched = await fetch(url).then(Boolean, () => false);
  return { ran: Boolean(self.ran), fetched };
}

test('the policy binds the page and its workers, and only a download may reach the mirror', async ({
  browser,
}) => {
  const { mirror, seen } = await startHub('test/none', new Map());
  // This context may breach the policy without failing the test.
  const context = await browser.newContext();
  const page = await context.newPage();
  await openApp(page);
  const started = page.waitForEvent('worker', (worker) => /\/worker-/.test(worker.url()));
  const learning = page.waitForEvent('worker', (worker) => /learner/.test(worker.url()));
  await button(page, 'Open the sample').click();
  const script = (await started).url();
  await learning;
  await expect(page.getByRole('button', { name: /, Suggested/ }).first()).toBeVisible();
  const workerAt = async (url) => {
    const coming = page.waitForEvent('worker', (worker) => worker.url().startsWith(script));
    await page.evaluate((url) => void (window[url] = new Worker(url, { type: 'module' })), url);
    return coming;
  };
  const bound = [
    page,
    await learning,
    await workerAt(`${script}?downloads-from=hub`),
    await workerAt(script),
  ];
  for (const scope of bound) {
    expect(await scope.evaluate(attempt, mirror)).toEqual({ ran: false, fetched: false });
  }
  expect(seen).toEqual([]);
  const downloading = await workerAt(`${script}?downloads-from=mirror`);
  expect(await downloading.evaluate(attempt, mirror)).toEqual({ ran: false, fetched: true });
  await context.close();

  const bare = await (await browser.newContext({ serviceWorkers: 'block' })).newPage();
  await bare.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await openApp(bare);
  expect(await bare.evaluate(attempt, mirror)).toEqual({ ran: false, fetched: false });
  await bare.context().close();
});
