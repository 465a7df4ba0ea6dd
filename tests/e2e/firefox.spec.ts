import { expect, test } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { mkdirSync } from 'node:fs';
import { findFirefox } from '../support/browser.ts';
import { tinyBert } from '../support/tiny-bert.ts';
import { readRecords } from './app.ts';
import { launchFirefox } from './launch-firefox.ts';
import { CATEGORY, lighthouses, sliceAt } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';
import { startHost } from './static-host.ts';

const executablePath = findFirefox();
const { files, answers, characters } = lighthouses();
const TIMEOUT = 120_000;

test('in Firefox, on a static host: drop, train, predict, correct and download, then offline', async () => {
  test.skip(!executablePath, 'Firefox is not installed. FIREFOX_PATH names one.');
  test.slow();
  const downloads = test.info().outputPath('downloads');
  mkdirSync(downloads, { recursive: true });
  const host = await startHost();
  const hub = await startHub('test/tiny', tinyBert({ text: characters.join(''), layers: 1 }).files);
  const browser = await launchFirefox({
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      'intl.accept_languages': 'en-GB',
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
    },
  });
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const find = (xpath) => page.locator(`::-p-xpath(${xpath})`).setTimeout(TIMEOUT);
  const press = (name) => find(`//button[normalize-space()="${name}"]`).click();
  const textOf = (selector) =>
    page
      .evaluate((selector) => document.querySelector(selector)?.textContent ?? '', selector)
      .catch(() => '');
  const see = (selector, words) =>
    expect.poll(() => textOf(selector), { timeout: TIMEOUT }).toContain(words);

  try {
    await page.goto(host.url);
    await see('main', 'Drop SHINRA files here');
    const zip = zipSync(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])),
    );
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'data.zip'));
        dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
      },
      [...zip],
    );
    await press('Close');

    await press('Train');
    await find('//label[starts-with(normalize-space(), "Balanced")]//input').click();
    await find('//summary').click();
    await find('//label[span="Encoder"]/select').fill('by name');
    // The mirror first, so that the name is never asked of the real hub.
    await find('//label[span="Mirror URL"]/input').fill(hub.mirror);
    await page.keyboard.press('Enter');
    expect(await page.evaluate(() => localStorage.mirror)).toContain(hub.mirror);
    await find('//label[span="Name on the hub"]/input').fill('test/tiny');
    await page.keyboard.press('Enter');
    await press('Start training');
    await see('footer:has(p[role=status])', 'The model is ready');
    const threads = await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 8));
    await see('footer:has(p[role=status])', `WASM · int8 · ${threads} thread`);

    await see('footer:has(p[role=status])', 'Works offline');
    host.stop();
    hub.stop();
    await page.evaluate((hash) => (location.hash = hash), `#/${CATEGORY}/pages/114`);
    await page.evaluate(() => ((document.body.textContent = ''), location.reload()));
    await see('[role=article]', '鶴崎灯台');
    await press('Predict all targets');
    await see('footer:has(p[role=status])', 'Review the suggestions');

    await find('//aside//button[starts-with(@aria-label, "1961年, Suggested")]').click();
    await see('[aria-label="Selected span"]', '1961年');
    await page.keyboard.press('r');
    const { left, right, y } = await page.evaluate(() => {
      const walker = document.createTreeWalker(
        document.querySelector('[role=article]'),
        NodeFilter.SHOW_TEXT,
      );
      while (!walker.nextNode().data.includes('𠮷兆の海'));
      const range = new Range();
      const at = walker.currentNode.data.indexOf('𠮷兆の海');
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + '𠮷兆の海'.length);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      return { left, right, y: (top + bottom) / 2 };
    });
    await page.mouse.move(left + 1, y);
    await page.mouse.down();
    await page.mouse.move(right - 1, y, { steps: 3 });
    await page.mouse.up();
    await find('//*[@role="listbox"]').hover();
    await find('//*[@role="option"][contains(., "所在地")]').click();
    await see('aside', '𠮷兆の海');
    await see('[aria-label=Changes]', 'Saved');

    await press('Submission');
    await press(`Download ${CATEGORY}.json`);
    const path = `${downloads}/${CATEGORY}.json`;
    const rejected = answers.find(({ text_offset }) => text_offset.text === '1961年');
    await expect(() => {
      const records = readRecords(path);
      const added = records.find(({ text_offset }) => text_offset.text === '𠮷兆の海');
      expect(sliceAt(files[`html/${CATEGORY}/114.html`], added.html_offset)).toBe('𠮷兆の海');
      expect(records.filter((record) => record !== added)).toEqual(
        answers.filter((record) => record !== rejected),
      );
    }).toPass({ timeout: 30_000 });
    expect(errors).toEqual([]);
  } finally {
    await page.screenshot({ path: test.info().outputPath('last.png') });
    await browser.close();
  }
});
