import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { launchOptions } from '../support/browser.ts';

/** Chromium on a profile on disk. `kill` ends all its processes at once, with no warning. */
export async function launchKillable(profile, baseURL) {
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions(),
    baseURL,
    locale: 'en-GB',
    serviceWorkers: 'block',
  });
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kill = () => {
    const closed = once(context, 'close');
    // Playwright makes the browser the leader of a process group of its own.
    process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    return closed;
  };
  return { context, page: context.pages()[0], kill };
}
