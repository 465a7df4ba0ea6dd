// Rapid mode and Compare in the built app, on copies of the real Airport pages with their labels as
// suggestions. Run `npm run build` first. Example: SHINRA_DATA=... node bench/rapid.ts --pages 50000
import type { Page } from '@playwright/test';
import { parseArgs } from 'node:util';
import { dropAndClose, figure } from '../tests/e2e/app.ts';
import { realData } from '../tests/support/real-data.ts';
import { goTo, inBuiltApp } from './built-app.ts';

const { values } = parseArgs({
  options: {
    pages: { type: 'string', default: '50000' },
  },
});
const KEYS = 150;
/** Ten a second, several times a person's pace. */
const KEY_INTERVAL_MS = 100;

/**
 * Writes the copies straight into the database, and gives the number of suggestions. Only the pages
 * that the keys reach get their HTML, and they get the lowest confidences.
 */
function addCopies(page: Page, count: number): Promise<number> {
  return page.evaluate(
    async ([count, reached]) => {
      const opening = indexedDB.open('shinra-studio');
      await new Promise((done) => (opening.onsuccess = done));
      const db = opening.result;
      const [summaries, sources, labels] = await Promise.all(
        ['pages', 'sources', 'labels'].map(async (table) => {
          const reading = db.transaction(table).objectStore(table).getAll();
          await new Promise((done) => (reading.onsuccess = done));
          return reading.result;
        }),
      );
      const { category } = labels[0];
      let total = 0;
      for (let from = 0; from < count; from += 1000) {
        const writing = db.transaction([...db.objectStoreNames], 'readwrite');
        writing.objectStore('results').put({ category, id: 'copies', name: 'copies.json' });
        writing.objectStore('shownResults').put({ category, resultId: 'copies' });
        for (let nth = from; nth < Math.min(from + 1000, count); nth++) {
          const [id, original] = [String(9e6 + nth), labels[nth % labels.length]];
          const summary = summaries.find(({ id }) => id === original.id);
          writing.objectStore('pages').put({ ...summary, id, role: 'target', labels: 0 });
          const suggestions = original.spans.map((span: object) => ({
            ...span,
            confidence: (Math.random() + Number(nth >= reached)) / 2,
          }));
          writing.objectStore('suggestions').put({ category, modelId: 'copies', id, suggestions });
          total += suggestions.length;
          for (const source of nth < reached ? sources : []) {
            if (source.id === original.id) writing.objectStore('sources').put({ ...source, id });
          }
        }
        await new Promise((done) => (writing.oncomplete = done));
      }
      db.close();
      return total;
    },
    [count, 4 * KEYS],
  );
}

/** For each key, the milliseconds until the frame that shows the next suggestion in its context. */
function pressKeys(page: Page): Promise<number[]> {
  return page.evaluate(
    async ([keys, interval]) => {
      const card = document.querySelector('[aria-label=Suggestion]')!;
      const count = document.querySelector('main h1 + span')!;
      const times: number[] = [];
      for (let nth = 0; nth < keys; nth++) {
        const [start, before] = [performance.now(), count.textContent];
        document.body.dispatchEvent(
          new KeyboardEvent('keydown', { key: 'ar'[nth % 2], bubbles: true }),
        );
        do await new Promise(requestAnimationFrame);
        while (count.textContent === before || card.ariaBusy === 'true');
        await new Promise((painted) => setTimeout(painted));
        times.push(performance.now() - start);
        await new Promise((done) => setTimeout(done, interval - times[nth]));
      }
      return times.sort((a, b) => a - b);
    },
    [KEYS, KEY_INTERVAL_MS],
  );
}

async function secondsOf(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(1);
}

await inBuiltApp(async (page) => {
  await dropAndClose(page, realData('airport'));
  const suggestions = await addCopies(page, Number(values.pages));
  await page.reload();
  await page.getByRole('article').waitFor();
  console.log(`${values.pages} pages, ${suggestions} suggestions`);

  const listing = await secondsOf(async () => {
    await goTo(page, 'Airport/rapid');
    await page.locator('[aria-label=Suggestion][aria-busy=false]').waitFor();
  });
  const times = await pressKeys(page);
  const at = (share: number): string => times[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`Rapid mode: first suggestion after ${listing} s`);
  console.log(`Key to next suggestion: median ${at(0.5)} ms, 95% ${at(0.95)} ms, most ${at(1)} ms`);

  const comparing = await secondsOf(async () => {
    await goTo(page, 'Airport/compare?a=copies&b=copies');
    await figure(page, 'Agreement (F1)').waitFor();
  });
  console.log(`Compare: agreement of the set with itself after ${comparing} s`);
});
