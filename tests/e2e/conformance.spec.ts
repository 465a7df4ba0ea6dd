import { chromium, expect, test } from '@playwright/test';
import { build, preview } from 'vite';
import appConfig from '../../vite.config.ts';
import { CASES } from '../conformance/suite.ts';
import { launchOptions, ANY_WEBGPU } from '../support/browser.ts';

// The suite is bundled with the app's own settings and loaders.
const config = {
  configFile: false,
  root: 'tests/conformance',
  logLevel: 'error',
  resolve: appConfig.resolve,
  build: { outDir: '../../.cache/conformance', emptyOutDir: true },
  preview: { host: '127.0.0.1', port: 0, headers: appConfig.server.headers },
};

let server;
test.beforeAll(async () => {
  await build(config);
  server = await preview(config);
});
test.afterAll(() => server.close());

for (const backend of ['wasm', 'webgpu']) {
  test.describe(backend, () => {
    let browser, page;
    test.beforeAll(async () => {
      browser = await chromium.launch(launchOptions(backend === 'webgpu' ? ANY_WEBGPU : []));
      page = await browser.newPage();
      await page.goto(server.resolvedUrls.local[0]);
    });
    test.afterAll(() => browser.close());

    for (const { name } of CASES.filter(({ backends }) => backends.includes(backend))) {
      test(name, async () => {
        const ran = await page.evaluate((names) => window.runCase(...names), [backend, name]);
        expect(ran.onGpu).toBe(backend === 'webgpu');
        expect(ran.threads).toBeGreaterThan(1);
      });
    }
  });
}
