import { expect } from '@playwright/test';
import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { writeServiceWorker } from '../../src/site/plugin.ts';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  button,
  downloadSubmission,
  dropAndClose,
  openApp,
  openSubmission,
  predictTargets,
  train,
  values,
} from './app.ts';
import { test } from './hosted.ts';
import { CATEGORY, lighthouses, writeFiles } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';

const { files, answers, characters } = lighthouses();
const bert = tinyBert({ text: characters.join(''), layers: 1 });
const importData = (page) => dropAndClose(page, writeFiles(test.info().outputPath('data'), files));
const threadsOf = (page) => page.evaluate(() => Math.min(navigator.hardwareConcurrency, 8));

async function expectRightSubmission(page) {
  await predictTargets(page);
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);
}

/** The next release: another title, and no script or style at its old address. */
async function nextVersion() {
  const folder = test.info().outputPath('next');
  cpSync('dist/app', folder, { recursive: true });
  renameSync(`${folder}/assets`, `${folder}/next-assets`);
  const html = readFileSync(`${folder}/index.html`, 'utf8');
  writeFileSync(
    `${folder}/index.html`,
    html.replaceAll('./assets/', './next-assets/').replace('</title>', ' 2</title>'),
  );
  await writeServiceWorker(folder);
  return folder;
}

test('a first visit has threads at once, and waits for no runtime or dictionary', async ({
  page,
  host,
}) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.delay = (path) => /\.wasm$|\.bin$/.test(path) && held;
  await openApp(page);
  expect(await page.evaluate(() => (window.isSamePage = crossOriginIsolated))).toBe(true);
  await importData(page);
  await expect(page.getByText('Works offline')).toBeHidden();
  release();
  await train(page, { folder: await writeEncoder(bert, test.info().outputPath('bert')) });
  await expect(page.getByText(`WASM · int8 · ${await threadsOf(page)} thread`)).toBeVisible();
  await expectRightSubmission(page);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test('a service worker that comes late reloads nothing, and BERT runs on one thread meanwhile', async ({
  page,
  host,
}) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.delay = (path) => path === '/service-worker.js' && held;
  await openApp(page);
  await page.evaluate(() => (window.isSamePage = true));
  await importData(page);
  await train(page, { folder: await writeEncoder(bert, test.info().outputPath('bert')) });
  await expect(page.getByText('WASM · int8 · 1 thread')).toBeVisible();
  release();
  await page.getByText('Works offline').waitFor();
  await expectRightSubmission(page);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test('after one visit, lite and a Japanese BERT train and predict with the host gone', async ({
  page,
  host,
  context,
}) => {
  const settings = { tokenizer_class: 'BertJapaneseTokenizer', word_tokenizer_type: 'mecab' };
  const encoder = new Map(bert.files).set(
    'tokenizer_config.json',
    new Blob([JSON.stringify(settings)]),
  );
  const hub = await startHub('test/tiny', encoder);
  await openApp(page);
  await page.getByText('Works offline').waitFor();
  host.stop();
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');

  await page.reload();
  await button(page, 'Open the sample').click();
  await expect(page.getByRole('button', { name: /, Suggested/ }).first()).toBeVisible();
  await page.goto('./#/');
  await importData(page);
  await train(page, { name: 'test/tiny', mirror: hub.mirror });
  hub.stop();
  await page.reload();
  await expectRightSubmission(page);
  await expect(page.getByText(`WASM · int8 · ${await threadsOf(page)} thread`)).toBeVisible();
});

test('an open tab keeps its own version whole, until the user updates it alone', async ({
  page,
  host,
  context,
  requests,
}) => {
  await openApp(page);
  await page.getByText('Works offline').waitFor();
  await page.evaluate(() => (window.isSamePage = true));
  host.folder = await nextVersion();
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  const second = await context.newPage();
  await openApp(second);
  await expect(second).toHaveTitle('Shinra Studio');
  await second.evaluate(() => navigator.serviceWorker.ready.then((own) => void own.update()));
  await button(second, 'Update').click();
  await expect(second.getByText('Close the app’s other tabs first.')).toBeVisible();
  await second.close();

  // None of these screens and workers had been loaded before their files left the host.
  await importData(page);
  await train(page);
  await page.goto(`./#/${CATEGORY}/pages/113`);
  const towns = (state) => values(page, '所在地').getByRole('button', { name: state });
  await towns(/Suggested/)
    .first()
    .click();
  await button(page, 'Accept').click();
  await expect(page.getByText('A new version is ready.')).toBeVisible();
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  host.stop();
  await button(page, 'Update').click();
  await expect(page).toHaveTitle('Shinra Studio 2');
  await expect(towns(/Accepted/)).toHaveCount(1);
  requests.length = 0;
  await predictTargets(page);
  expect(requests.filter((url) => url.includes('/assets/'))).toEqual([]);
  await expect(button(page, 'Update')).toBeHidden();
});

test('a version that refuses a newer database still offers the update', async ({ page, host }) => {
  await openApp(page);
  await page.getByText('Works offline').waitFor();
  host.folder = await nextVersion();
  // As after a hard reload, which runs the new version past the service worker.
  await page.evaluate(
    () => new Promise((done) => (indexedDB.open('shinra-studio', 9990).onsuccess = () => done(0))),
  );
  await button(page, 'Reload').click();
  await expect(page.getByText('saved by a newer release')).toBeVisible();
  await page.evaluate(() => navigator.serviceWorker.ready.then((own) => void own.update()));
  await button(page, 'Update').click();
  await expect(page).toHaveTitle('Shinra Studio 2');
});

test('half an update is not taken, and a whole one is once the tab has closed', async ({
  page,
  host,
  context,
}) => {
  await openApp(page);
  await page.getByText('Works offline').waitFor();
  const next = await nextVersion();
  const hidden = test.info().outputPath('hidden');
  renameSync(`${next}/next-assets`, hidden);
  host.folder = next;
  const lookForUpdate = () =>
    page.evaluate(async () => {
      const own = await navigator.serviceWorker.ready;
      await own.update();
      const coming = own.installing ?? own.waiting;
      while (coming?.state === 'installing') await new Promise((go) => (coming.onstatechange = go));
      return own.waiting !== null;
    });
  expect(await lookForUpdate()).toBe(false);

  renameSync(hidden, `${next}/next-assets`);
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  expect(await lookForUpdate()).toBe(true);
  await page.reload();
  await expect(button(page, 'Update')).toBeVisible();
  await expect(page).toHaveTitle('Shinra Studio');
  await page.close();
  await expect(async () => {
    const later = await context.newPage();
    await later.goto('./');
    expect(await later.title().finally(() => later.close())).toBe('Shinra Studio 2');
  }).toPass();
});
