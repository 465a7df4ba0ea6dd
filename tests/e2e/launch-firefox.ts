import { launch } from 'puppeteer-core';

const WORKER_LISTENER =
  'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs';

/**
 * Playwright drives only its own patched Firefox. Puppeteer drives the one that people have.
 *
 * While WebDriver listens for workers, about one `new Worker` in a hundred inside a worker never
 * returns in Firefox 153, on any page. The runtime's threads start that way, so the listener goes.
 */
export async function launchFirefox(options) {
  const browser = await launch({
    ...options,
    browser: 'firefox',
    args: ['--remote-allow-system-access'],
  });
  const send = async (method, params) => (await browser.connection.send(method, params)).result;
  const { contexts } = await send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  // An older Firefox has no such module, and answers with an exception that needs no handling.
  await send('script.evaluate', {
    target: { context: contexts[0].context },
    expression: `ChromeUtils.importESModule('${WORKER_LISTENER}').unregisterWebDriverWorkerListenerActor()`,
    awaitPromise: false,
  });
  return browser;
}
