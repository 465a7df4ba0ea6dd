// Every export of the built app, on a generated category whose targets all have suggestions:
//   npm run build && npx tsx bench/export.ts [--pages 50000]
// Memory is read from /proc, so it needs Linux.
import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { button, dropAndClose } from '../tests/e2e/app.ts';
import { launchOptions } from '../tests/support/browser.ts';
import { writeCorpus } from './corpus.ts';
import { CATEGORY, townPage } from './town-page.ts';

const { values } = parseArgs({ options: { pages: { type: 'string', default: '50000' } } });
const pages = Number(values.pages);
const PORT = '4821';
const EXPORTS = [
  ['Submission', /^With your review/, 'json'],
  ['Export', /^Corrected corpus/, 'zip'],
  ['Export', /^IOB2/, 'iob2'],
  ['Export', /^JSON lines/, 'jsonl'],
  ['Export', /^Table/, 'csv'],
] as const;

/** Each page's answers become a model's suggestions, with no time spent on predicting them. */
async function suggest(page: Page): Promise<void> {
  const place = ({ line_id, offset }: { line_id: number; offset: number }) => ({
    line: line_id,
    offset,
  });
  for (let first = 0; first < pages; first += 200) {
    const rows = Array.from({ length: Math.min(200, pages - first) }, (_, nth) => {
      const { id, records } = townPage(first + nth, 1);
      const suggestions = records.map(({ attribute, text_offset: { start, end } }) => {
        return { attribute, start: place(start), end: place(end), confidence: 0.9 };
      });
      return { category: CATEGORY, modelId: 'answers', id, suggestions };
    });
    await page.evaluate(async (json) => {
      const opening = indexedDB.open('shinra-studio');
      await new Promise((done) => (opening.onsuccess = done));
      const writing = opening.result.transaction(['suggestions', 'currentModels'], 'readwrite');
      const all = JSON.parse(json);
      for (const row of all) writing.objectStore('suggestions').put(row);
      writing.objectStore('currentModels').put({ category: all[0].category, modelId: 'answers' });
      await new Promise((done) => (writing.oncomplete = done));
      opening.result.close();
    }, JSON.stringify(rows));
  }
}

const work = await mkdtemp(join(tmpdir(), 'shinra-bench-'));
await writeCorpus(join(work, 'data'), { pages });
const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', PORT]);
await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
// A profile on disk: in a private one, the database and downloads stay in memory.
const context = await chromium.launchPersistentContext(join(work, 'profile'), {
  ...launchOptions(),
  locale: 'en-GB',
});
context.setDefaultTimeout(0);
try {
  const page = context.pages()[0];
  const session = await context.browser()!.newBrowserCDPSession();
  /** Resident megabytes and CPU seconds of the tab, and of the browser's own process. */
  const usage = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const megabytes = (kind: string) =>
      Math.max(
        ...processInfo
          .filter(({ type }) => type === kind)
          .map(
            ({ id }) =>
              Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]) / 1e3,
          ),
      );
    const cpu = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return { tab: megabytes('renderer'), browser: megabytes('browser'), cpu };
  };

  await page.goto(`http://127.0.0.1:${PORT}/`);
  await page.getByRole('heading', { name: /^Drop/ }).waitFor();
  await dropAndClose(page, join(work, 'data'));
  await suggest(page);

  console.log('| File | Dialog, s | Writing, s | CPU, s | Size, MB | Tab, MB | Browser, MB |');
  for (const [opener, choice, extension] of EXPORTS) {
    await page.reload();
    await button(page, opener).click();
    const before = await usage();
    const peak = { ...before };
    const watch = setInterval(async () => {
      const { tab, browser } = await usage();
      Object.assign(peak, {
        tab: Math.max(peak.tab, tab),
        browser: Math.max(peak.browser, browser),
      });
    }, 200);
    const opened = performance.now();
    await page.getByRole('radio', { name: choice }).check();
    const name = `${CATEGORY}.${extension}`;
    const saving = page.waitForEvent('download');
    await button(page, `Download ${name}`).click();
    const begun = performance.now();
    const download = await saving;
    const { size } = await stat(await download.path());
    const seconds = [begun - opened, performance.now() - begun].map((ms) => ms / 1000);
    clearInterval(watch);
    const figures = [
      ...seconds,
      (await usage()).cpu - before.cpu,
      size / 1e6,
      peak.tab,
      peak.browser,
    ];
    console.log(`| ${name} | ${figures.map((figure) => figure.toFixed(1)).join(' | ')} |`);
    await download.delete();
  }
} finally {
  await context.close();
  server.kill();
  await rm(work, { recursive: true });
}
