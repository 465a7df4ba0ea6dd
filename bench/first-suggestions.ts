/**
 * How long the built app takes from "Start training" to its first suggestions on a category of real
 * size, and the tab's peak memory while BERT goes on training. Memory is read on Linux only.
 *
 *   SHINRA_DATA=… npx tsx bench/first-suggestions.ts --encoder DIR [--pages 1000] [--watch 300]
 */
import { chromium } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { button, chooseTraining, drop, pageList } from '../tests/e2e/app.ts';
import { launchOptions } from '../tests/support/browser.ts';
import { writeCategory } from './airport-copies.ts';

const { values: options } = parseArgs({
  options: {
    encoder: { type: 'string' },
    pages: { type: 'string', default: '1000' },
    watch: { type: 'string', default: '300' },
    dist: { type: 'string', default: 'dist' },
  },
});
if (!options.encoder) throw new Error('Give --encoder, the folder of a BERT.');

function residentBytes(pid: number): number {
  return 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
}

const folder = mkdtempSync(join(tmpdir(), 'first-suggestions-'));
const server = spawn(process.execPath, [join(options.dist, 'cli/main.js'), 'serve', '--port', '0']);
// With no profile on disk, Chromium would keep its storage in memory.
const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
  ...launchOptions(),
  locale: 'en',
});
try {
  const [page] = context.pages();
  page.setDefaultTimeout(3_600_000);
  await page.goto(/http\S+/.exec(String(await once(server.stdout, 'data')))![0]);
  await button(page, 'Open the sample').waitFor();
  const report = await drop(page, writeCategory(join(folder, 'data'), Number(options.pages)));
  console.log(`Imported: ${(await report.locator('dl').innerText()).replace(/\s+/g, ' ')}`);
  await button(report, 'Close').click();
  await pageList(page)
    .getByRole('link', { name: /Target/ })
    .click();
  const dialog = await chooseTraining(page, { folder: resolve(options.encoder) });

  const session = await context.browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const [tab] = processInfo
    .filter(({ type }) => type === 'renderer')
    .sort((a, b) => b.cpuTime - a.cpuTime);
  let peak = 0;
  const watching = setInterval(() => (peak = Math.max(peak, residentBytes(tab.id))), 200).unref();
  const startedAt = performance.now();
  await button(dialog, 'Start training').click();
  const status = page.getByRole('contentinfo');
  const suggestion = page.getByRole('button', { name: /, Suggested/ });
  await suggestion.or(status.getByRole('alert')).first().waitFor();
  if ((await suggestion.count()) === 0) throw new Error(await status.innerText());
  const seconds = (performance.now() - startedAt) / 1000;
  console.log(
    `First suggestions: ${seconds.toFixed(1)} s, peak memory ${(peak / 1e9).toFixed(2)} GB`,
  );

  await page.waitForTimeout(1000 * Number(options.watch));
  clearInterval(watching);
  console.log(`After ${options.watch} s more: peak memory ${(peak / 1e9).toFixed(2)} GB`);
  console.log(`Status bar: ${(await status.innerText()).replace(/\s+/g, ' ')}`);
} finally {
  await context.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
