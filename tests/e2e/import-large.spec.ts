import { expect } from '@playwright/test';
import { join } from 'node:path';
import { tarGz, zip } from '../support/archives.ts';
import { bridge, bridgeCorpus, jsonLines } from '../support/shinra-files.ts';
import { beforeWorkers, button, drop, figure, openApp, pageList, test, values } from './app.ts';
import { writeFiles } from './lighthouses.ts';

const write = (name, content) =>
  join(writeFiles(test.info().outputPath('data'), { [name]: content }), name);
const fourCategories = {
  ...bridgeCorpus(
    [1],
    Array.from({ length: 59 }, (_, nth) => nth + 2),
  ),
  ...Object.fromEntries(
    ['Canal', 'Dam', 'Tunnel'].map((name) => [`plain/${name}/900.txt`, bridge(9).plain]),
  ),
};

test('an archive is previewed, read while it loads, cancelled and resumed, and leaves the user where they went', async ({
  page,
}) => {
  // The first worker never gets past its twentieth page, so the test decides when it stops.
  const stall = `{
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (...given) {
      const text = decode.apply(this, given);
      if (text.startsWith('<html><title>第20大橋')) Blob.prototype.arrayBuffer = () => new Promise(() => {});
      return text;
    };
  }`;
  await beforeWorkers(page, stall);
  await openApp(page);
  const dialog = await drop(page, write('JP-5.zip', await zip(fourCategories)));
  await expect(dialog.getByRole('row', { name: /^Bridge/ }).getByRole('cell')).toHaveText([
    '60',
    '1',
    '60',
    /kB/,
    /kB/,
  ]);
  await expect(figure(dialog, 'Free in this browser')).toHaveText(/\d [MG]B/);
  await dialog.getByRole('checkbox', { name: 'Dam' }).uncheck();
  await button(dialog, 'Import').click();
  await expect(values(page, '所在地').getByRole('button', { name: /^白波市/ })).toBeVisible();

  await button(page.getByRole('group', { name: 'Importing' }), 'Cancel').click();
  await expect(dialog).toContainText('nothing is added twice');
  await page.context().unrouteAll();
  await page.evaluate(() => (location.hash = '#/'));
  // The next worker starts only once the user has gone elsewhere.
  let release;
  const gone = new Promise((resolve) => (release = resolve));
  await page.context().route('**/worker-*.js', (route) => gone.then(() => route.continue()));
  await button(dialog, 'Resume').click();
  await page.evaluate(() => (location.hash = '#/Elsewhere/pages'));
  release();
  await expect(dialog.getByRole('heading', { level: 3 })).toHaveText(['Bridge', 'Canal', 'Tunnel']);
  await button(dialog, 'Close').click();
  expect(new URL(page.url()).hash).toBe('#/Elsewhere/pages');
  await page.evaluate(() => (location.hash = '#/Bridge/pages'));
  await expect(pageList(page)).toContainText('(60)');
});

test('a result waits for its pages, and then shows as suggestions', async ({ page }) => {
  await openApp(page);
  const dialog = await drop(page, write('theirs.json', jsonLines(bridge(2).records)));
  await expect(dialog).toContainText('waiting for 1 page');
  await button(dialog, 'Close').click();
  await drop(page, write('pages.tar.gz', await tarGz({ 'html/Bridge/2.html': bridge(2).html })));
  await expect(dialog).toContainText('Loaded 2 suggestions for Bridge');
  await button(dialog, 'Close').click();
  await expect(values(page, '所在地').getByRole('button', { name: /^𠮷浜市/ })).toBeVisible();
});

test('a preview warns when the space may not do, and turning it down imports nothing', async ({
  page,
}) => {
  await page.addInitScript(
    () => (navigator.storage.estimate = async () => ({ quota: 5000, usage: 4000 })),
  );
  await openApp(page);
  const dialog = await drop(page, write('JP-5.tgz', await tarGz(fourCategories)));
  await expect(dialog.getByRole('alert')).toContainText('may not fit');
  await button(dialog, 'Cancel').click();
  await expect(page.getByRole('group', { name: 'Importing' })).toBeHidden();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('link', { name: /Bridge/ })).toHaveCount(0);
});
