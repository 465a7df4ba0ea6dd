import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { button, drop } from '../tests/e2e/app.ts';
import { launchOptions } from '../tests/support/browser.ts';

type Work<Result> = (page: Page, folder: string) => Promise<Result>;

/** Opens Chromium with an empty profile, and a folder for files to drop. */
export async function inChromium<Result>(work: Work<Result>, flags?: string[]): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'shinra-bench-'));
  // With no profile on disk, Chromium would keep its storage in memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    ...launchOptions(flags),
    locale: 'en-GB',
    // It would copy the app for offline use in the midst of a timing.
    serviceWorkers: 'block',
    viewport: { width: 1440, height: 900 },
  });
  try {
    const [page] = context.pages();
    page.setDefaultTimeout(3_600_000);
    return await work(page, folder);
  } finally {
    await context.close();
    await rm(folder, { recursive: true });
  }
}

/** Serves the production build for as long as `work` takes. */
export async function whileServing<Result>(
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0']);
  const [greeting] = await once(server.stdout, 'data');
  return work(/http\S+/.exec(String(greeting))![0]).finally(() => server.kill());
}

/** Opens Chromium on the first screen of the production build. */
export function inBuiltApp<Result>(work: Work<Result>, flags?: string[]): Promise<Result> {
  return whileServing((url) =>
    inChromium(async (page, folder) => {
      await page.goto(url);
      await button(page, 'Open the sample').waitFor();
      return work(page, folder);
    }, flags),
  );
}

export function goTo(page: Page, address: string): Promise<unknown> {
  return page.evaluate((hash) => (location.hash = hash), `#/${address}`);
}

/** Drops files, confirms their preview if they get one, and closes the report. */
export async function importCorpus(page: Page, ...paths: string[]): Promise<void> {
  const dialog = await drop(page, ...paths);
  const [confirm, close] = [button(dialog, 'Import'), button(dialog, 'Close')];
  await confirm.or(close).waitFor();
  if (await confirm.isVisible()) await confirm.click();
  await close.click();
}

export interface Usage {
  /** Resident megabytes of the tab with its workers, and of the browser's own process. */
  readonly tab: number;
  readonly browser: number;
  /** Seconds, of all the browser's processes. */
  readonly cpu: number;
}

/** Runs a step, and gives its seconds, its CPU time and the most memory that it took. It needs Linux. */
export async function measure(
  page: Page,
  step: () => Promise<unknown>,
): Promise<Usage & { readonly seconds: number }> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const usage = async (): Promise<Usage> => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const megabytes = (kind: string): number =>
      Math.max(...processInfo.filter(({ type }) => type === kind).map(({ id }) => resident(id)));
    const cpu = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return { tab: megabytes('renderer'), browser: megabytes('browser'), cpu };
  };
  const seen = [await usage()];
  const watch = setInterval(() => void usage().then((now) => seen.push(now)), 250);
  const start = performance.now();
  await step().finally(() => clearInterval(watch));
  const seconds = (performance.now() - start) / 1000;
  const last = await usage();
  const peak = (of: keyof Usage): number => Math.max(last[of], ...seen.map((one) => one[of]));
  return { seconds, tab: peak('tab'), browser: peak('browser'), cpu: last.cpu - seen[0].cpu };
}

function resident(process: number): number {
  const status = readFileSync(`/proc/${process}/status`, 'utf8');
  return Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1e3;
}
