/**
 * In the built app, the time from "Done, next page" until the next page shows suggestions that have
 * learnt from the one before. Pages are copies of the real Airport pages, and the saved model is
 * trained on the five originals. With `--encoder none` there is no saved model.
 *
 *   SHINRA_DATA=… node bench/learning-latency.ts [--encoder lite] [--pages 20] [--rounds 5]
 */
import type { Page } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { trainModel } from '../src/jobs/training/train.ts';
import { button, pageList } from '../tests/e2e/app.ts';
import { writeCategory } from './airport-copies.ts';
import { importCorpus, inBuiltApp } from './built-app.ts';
import { benchControl, benchEncoder, benchHost, openRealCorpus } from './harness.ts';
import { spread } from './peers.ts';

const { values: options } = parseArgs({
  options: {
    encoder: { type: 'string', default: 'lite' },
    pages: { type: 'string', default: '20' },
    rounds: { type: 'string', default: '5' },
  },
});
const rounds = Number(options.rounds);

async function writeInputs(folder: string): Promise<string[]> {
  const files = [writeCategory(join(folder, 'data'), Number(options.pages), rounds + 3)];
  if (options.encoder !== 'none') {
    const host = benchHost();
    const request = {
      encoder: await benchEncoder(options.encoder, host),
      depth: 'heads' as const,
      epochs: 3,
    };
    const model = await trainModel(await openRealCorpus('airport'), request, host, benchControl());
    files.push(join(folder, 'Airport.shinra-model'));
    await writeFile(files[1], model.file.stream());
  }
  return files;
}

/** Waits until the page's stored suggestions come from a learner that has seen the page `after`. */
function whenRefreshed(page: Page, id: string, after: string): Promise<void> {
  return page.evaluate(
    async ([id, after]) => {
      const opening = indexedDB.open('shinra-studio');
      await new Promise((done) => (opening.onsuccess = done));
      for (;;) {
        const derived = opening.result.transaction('derived').objectStore('derived');
        const stamps = derived.getAllKeys(
          IDBKeyRange.bound(['Airport', 'stamped:'], ['Airport', 'stamped;']),
        );
        const summary = derived.get(
          IDBKeyRange.bound(['Airport', 'learner-summary'], ['Airport', 'learner-summary', []]),
        );
        await new Promise((done) => (summary.onsuccess = done));
        const keys = stamps.result as string[][];
        if (keys.some((key) => key[2] === id && key[1].includes(summary.result?.value.revision))) {
          // This row is large, so it is read only to confirm.
          const state = derived.get(
            IDBKeyRange.bound(['Airport', 'learner-state'], ['Airport', 'learner-state', []]),
          );
          await new Promise((done) => (state.onsuccess = done));
          if (state.result.value.seen.has(after)) return opening.result.close();
        }
        await new Promise((done) => setTimeout(done, 50));
      }
    },
    [id, after],
  );
}

await inBuiltApp(async (page, folder) => {
  await importCorpus(page, ...(await writeInputs(folder)));
  const link = (id: string) => pageList(page).locator(`a[href$="/${id}"]`);
  await link('4189').click();
  const suggestion = page.locator('aside [aria-label*=", Suggested"]').first();
  const seconds: number[] = [];
  for (let round = 0, open = '4189'; round < rounds; round++) {
    const next = String(5000 + round);
    // A reviewer takes far longer over a page than the next one takes to be read ahead.
    await link(next).getByText('Target · predicted').waitFor();
    await suggestion.click();
    await button(page, 'Reject').click();
    const startedAt = performance.now();
    await page.getByRole('button', { name: /^Done/ }).dispatchEvent('click');
    await link(next).and(page.locator('[aria-current]')).waitFor();
    await page.locator('aside [aria-label*=", Rejected"]').waitFor({ state: 'detached' });
    await suggestion.waitFor();
    await whenRefreshed(page, next, open);
    seconds.push((performance.now() - startedAt) / 1000);
    open = next;
  }
  console.log(`${options.encoder}, ${options.pages} labelled pages: ${spread(seconds)} s`);
});
