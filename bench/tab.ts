// The built app in a real Chromium, with a profile on disk: in a private one, the database and
// downloads stay in memory. Memory is read from /proc, so it needs Linux.
import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { button, drop } from '../tests/e2e/app.ts';
import { launchOptions } from '../tests/support/browser.ts';

export interface Usage {
  /** Resident megabytes of the tab with its workers, and of the browser's own process. */
  readonly tab: number;
  readonly browser: number;
  /** Seconds, of all the browser's processes. */
  readonly cpu: number;
}

export interface Tab {
  readonly page: Page;
  /** Runs a step, and gives its seconds, its CPU time and the most memory that it took. */
  measure(step: () => Promise<unknown>): Promise<Usage & { readonly seconds: number }>;
  close(): Promise<void>;
}

export async function openTab(profile: string, port: number): Promise<Tab> {
  const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', String(port)]);
  await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
  const options = { ...launchOptions(), locale: 'en-GB' };
  const context = await chromium.launchPersistentContext(profile, options);
  context.setDefaultTimeout(0);
  const page = context.pages()[0];
  const session = await context.browser()!.newBrowserCDPSession();
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.getByRole('heading', { name: /^Drop/ }).waitFor();

  const usage = async (): Promise<Usage> => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const megabytes = (kind: string): number =>
      Math.max(...processInfo.filter(({ type }) => type === kind).map(({ id }) => resident(id)));
    const cpu = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return { tab: megabytes('renderer'), browser: megabytes('browser'), cpu };
  };
  return {
    page,
    async measure(step) {
      const seen = [await usage()];
      const watch = setInterval(() => void usage().then((now) => seen.push(now)), 250);
      const start = performance.now();
      await step().finally(() => clearInterval(watch));
      const seconds = (performance.now() - start) / 1000;
      const last = await usage();
      const peak = (of: keyof Usage): number => Math.max(last[of], ...seen.map((one) => one[of]));
      return { seconds, tab: peak('tab'), browser: peak('browser'), cpu: last.cpu - seen[0].cpu };
    },
    async close() {
      await context.close();
      server.kill();
    },
  };
}

function resident(process: number): number {
  return (
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${process}/status`, 'utf8'))?.[1] ?? 0) / 1e3
  );
}

/** Drops a corpus, confirms its preview if it gets one, and closes the report. */
export async function importCorpus(page: Page, path: string): Promise<void> {
  const dialog = await drop(page, path);
  const [confirm, close] = [button(dialog, 'Import'), button(dialog, 'Close')];
  await confirm.or(close).waitFor();
  if (await confirm.isVisible()) await confirm.click();
  await close.click();
}
