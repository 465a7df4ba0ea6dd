import type { Page } from '@playwright/test';
import { button, dropAndClose, expectNote } from '../../tests/e2e/app.ts';
import { startHub } from '../../tests/e2e/mock-hub.ts';
import { ANY_WEBGPU } from '../../tests/support/browser.ts';
import { inBuiltApp, measure } from '../built-app.ts';
import { benchControl, benchHost, ENCODERS } from '../harness.ts';
import { median } from '../peers.ts';
import {
  categoryOf,
  modelPath,
  writePages,
  type Contest,
  type Kind,
  type Timing,
} from './contest.ts';

const COPIES = { WASM: { base: 2, fast: 4 }, WebGPU: { base: 40, fast: 40 } };

/** The built app, from stored HTML to stored suggestions. */
export async function inBrowser(
  contest: Contest,
  kind: Kind,
  backend: keyof typeof COPIES = 'WASM',
): Promise<Timing> {
  const copies = COPIES[backend][kind];
  const { files, revision } = await benchHost().encoder(ENCODERS.mbert, undefined, benchControl());
  const hub = await startHub(ENCODERS.mbert, files, { commit: revision });
  return inBuiltApp(
    async (page) => {
      const mirror = JSON.stringify({ state: { hubUrl: hub.mirror }, version: 0 });
      await page.evaluate((json) => localStorage.setItem('mirror', json), mirror);
      let downloadSeconds: number | undefined;
      let badge: string | undefined;
      const runs: { times: number[]; megabytes: number }[] = [];
      for (const id of contest.ids) {
        // The model comes last, and in a view with no page, so that nothing predicts unasked.
        await dropAndClose(page, writePages(contest, id, copies));
        await page.getByRole('link', { name: 'Models' }).click();
        await page.reload();
        await button(page, 'Import a model').waitFor();
        await dropAndClose(page, modelPath(contest, kind, id));
        downloadSeconds ??= await downloadEncoder(page);
        let times!: number[];
        const { tab } = await measure(page, async () => {
          const watching = watchPredictions(page, categoryOf(id), copies + 1);
          await button(page, 'Predict all targets').click();
          [times] = await Promise.all([watching, expectNote(page, 'Review the suggestions')]);
        });
        badge = await page
          .getByText(/(WASM|WebGPU) · /)
          .first()
          .innerText();
        if (!badge.includes(backend)) throw new Error(`The app chose ${badge}.`);
        if (times[1] === times[0]) throw new Error('The warm-up page was not stored by itself.');
        runs.push({ times, megabytes: tab });
      }
      const seconds = runs.reduce((sum, { times }) => sum + times.at(-1)! - times[0], 0);
      return {
        backend: badge,
        secondsPerPage: seconds / (runs.length * copies),
        loadSeconds: median(runs.map(({ times }) => times[0])),
        coldSeconds: downloadSeconds! + runs[0].times[0],
        peakMemoryBytes: 1e6 * Math.max(...runs.map(({ megabytes }) => megabytes)),
      };
    },
    backend === 'WebGPU' ? ANY_WEBGPU : [],
  ).finally(hub.stop);
}

/** Gives its seconds. The app offers the download once a prediction has missed the encoder. */
async function downloadEncoder(page: Page): Promise<number> {
  await button(page, 'Predict all targets').click();
  await button(page, 'Download the encoder').waitFor();
  const { seconds } = await measure(page, async () => {
    await button(page, 'Download the encoder').click();
    await page.getByText('The encoder is ready').waitFor();
  });
  await page.reload();
  return seconds;
}

/** When each page's suggestions reach IndexedDB, in seconds from now. */
function watchPredictions(page: Page, category: string, total: number): Promise<number[]> {
  return page.evaluate(
    async ({ category, total }) => {
      const startedAt = performance.now();
      const opening = indexedDB.open('shinra-studio');
      await new Promise((done) => (opening.onsuccess = done));
      const own = IDBKeyRange.bound([category], [category, []]);
      const times: number[] = [];
      while (times.length < total) {
        const rows = opening.result.transaction('suggestions').objectStore('suggestions');
        const counting = rows.count(own);
        await new Promise((done) => (counting.onsuccess = done));
        while (times.length < counting.result) times.push((performance.now() - startedAt) / 1000);
        await new Promise((done) => setTimeout(done, 20));
      }
      return times;
    },
    { category, total },
  );
}
