import { test as base } from './app.ts';
import { startHost } from './static-host.ts';

/** The app is on a static host that sets no headers, and has its service worker. */
export const test = base.extend({
  serviceWorkers: 'allow',
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});
