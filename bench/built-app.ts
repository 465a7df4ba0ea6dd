import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { button } from '../tests/e2e/app.ts';
import { launchOptions } from '../tests/support/browser.ts';

/** Opens the production build in Chromium, with an empty profile and a folder for files to drop. */
export async function inBuiltApp<Result>(
  work: (page: Page, folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'shinra-bench-'));
  const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0']);
  const [greeting] = await once(server.stdout, 'data');
  // With no profile on disk, Chromium would keep its storage in memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    ...launchOptions(),
    locale: 'en-GB',
    viewport: { width: 1440, height: 900 },
  });
  try {
    const [page] = context.pages();
    page.setDefaultTimeout(600_000);
    // tsx names functions through a helper, which those that run in the browser then look for.
    await page.addInitScript('globalThis.__name = (named) => named');
    await page.goto(/http\S+/.exec(String(greeting))![0]);
    await button(page, 'Open the sample').waitFor();
    return await work(page, folder);
  } finally {
    await context.close();
    server.kill();
    await rm(folder, { recursive: true });
  }
}
