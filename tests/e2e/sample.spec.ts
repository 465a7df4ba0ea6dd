import { expect } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { button, openApp, pageList, test } from './app.ts';

test('the sample opens on suggestions, and fetches no model, runtime or dictionary', async ({
  page,
  requests,
  baseURL,
}) => {
  await openApp(page);
  await button(page, 'Open the sample').click();
  await expect(page.getByRole('button', { name: /, Suggested/ }).first()).toBeVisible();
  await expect(pageList(page).locator('[aria-current]')).toContainText('Target · predicted');
  await expect(page.getByText('Invented, model-labelled')).toBeVisible();

  expect(requests).toContain(`${baseURL}sample/index.json`);
  expect(requests.filter((url) => !url.replace(/^blob:/, '').startsWith(baseURL))).toEqual([]);
  expect(requests.filter((url) => /\/ort[.-]|\.wasm|dictionary/.test(url))).toEqual([]);
});

test('the first screen loads under 250 kB of compressed script', async ({ page, requests }) => {
  await openApp(page);
  let bytes = 0;
  for (const url of requests.filter((url) => url.endsWith('.js'))) {
    bytes += gzipSync(await (await page.request.get(url)).body()).length;
  }
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(250_000);
});

test('each page and view has an address, and Back returns to it', async ({ page }) => {
  await openApp(page);
  await button(page, 'Open the sample').click();
  const current = pageList(page).locator('[aria-current]');
  await expect(current).toContainText('Target');
  await pageList(page)
    .getByRole('link', { name: /Labelled/ })
    .first()
    .click();
  await page.getByRole('link', { name: 'Scores' }).click();
  await page.reload();
  await expect(page.getByRole('row', { name: /Micro average/ })).toBeVisible();
  await page.goBack();
  await expect(current).toContainText('Labelled');
  await page.goBack();
  await expect(current).toContainText('Target');
  await page.goBack();
  await expect(page.getByRole('link', { name: 'SampleAirport' })).toBeVisible();
});

test.describe('in a Japanese browser', () => {
  test.use({ locale: 'ja-JP' });

  test('the interface is Japanese until the user chooses English', async ({ page }) => {
    await page.goto('./');
    await expect(button(page, 'サンプルを開く')).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
    await button(page, 'English').click();
    await page.reload();
    await expect(button(page, 'Open the sample')).toBeVisible();
  });
});
