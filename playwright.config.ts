import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/browser.ts';

const port = process.env.E2E_PORT ?? '4817';

export default defineConfig({
  testDir: 'tests/e2e',
  // As with tests/real: once asked for, the real data must be there.
  testIgnore: process.env.SHINRA_DATA ? [] : ['real-*'],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  workers: 1,
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    locale: 'en-GB',
    // Each test has a new profile, into which the service worker would copy the whole app.
    serviceWorkers: 'block',
    launchOptions: launchOptions(),
  },
  // The production build, served as users serve it.
  webServer: {
    command: `node dist/cli/main.js serve --port ${port}`,
    url: `http://127.0.0.1:${port}/`,
  },
});
