// Every export of the built app, on a generated category whose targets all have suggestions:
//   npm run build && node bench/export.ts [--pages 50000]
import type { Page } from '@playwright/test';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { button } from '../tests/e2e/app.ts';
import { importCorpus, inBuiltApp, measure } from './built-app.ts';
import { writeCorpus } from './corpus.ts';
import { CATEGORY, townPage } from './town-page.ts';

const { values } = parseArgs({ options: { pages: { type: 'string', default: '50000' } } });
const pages = Number(values.pages);
const EXPORTS = [
  ['Submission', /^With your review/, 'json'],
  ['Export', /^Corrected corpus/, 'zip'],
  ['Export', /^IOB2/, 'iob2'],
  ['Export', /^JSON lines/, 'jsonl'],
  ['Export', /^Table/, 'csv'],
] as const;

/** Each page's answers become a model's suggestions, with no time spent on predicting them. */
async function suggest(page: Page): Promise<void> {
  const place = ({ line_id, offset }: { line_id: number; offset: number }) => ({
    line: line_id,
    offset,
  });
  for (let first = 0; first < pages; first += 200) {
    const rows = Array.from({ length: Math.min(200, pages - first) }, (_, nth) => {
      const { id, records } = townPage(first + nth, 1);
      const suggestions = records.map(({ attribute, text_offset: { start, end } }) => {
        return { attribute, start: place(start), end: place(end), confidence: 0.9 };
      });
      return { category: CATEGORY, modelId: 'answers', id, suggestions };
    });
    await page.evaluate(async (json) => {
      const opening = indexedDB.open('shinra-studio');
      await new Promise((done) => (opening.onsuccess = done));
      const writing = opening.result.transaction(['suggestions', 'currentModels'], 'readwrite');
      const all = JSON.parse(json);
      for (const row of all) writing.objectStore('suggestions').put(row);
      writing.objectStore('currentModels').put({ category: all[0].category, modelId: 'answers' });
      await new Promise((done) => (writing.oncomplete = done));
      opening.result.close();
    }, JSON.stringify(rows));
  }
}

await inBuiltApp(async (page, folder) => {
  await writeCorpus(join(folder, 'data'), { pages });
  await importCorpus(page, join(folder, 'data'));
  await suggest(page);

  console.log('| File | Dialog, s | Writing, s | CPU, s | Size, MB | Tab, MB | Browser, MB |');
  for (const [opener, choice, extension] of EXPORTS) {
    const name = `${CATEGORY}.${extension}`;
    await page.reload();
    await button(page, opener).click();
    const saving = page.waitForEvent('download');
    const dialog = await measure(page, async () => {
      await page.getByRole('radio', { name: choice }).check();
      await button(page, `Download ${name}`).click();
    });
    const writing = await measure(page, async () => (await saving).path());
    const { size } = await stat(await (await saving).path());
    const peaks = [Math.max(dialog.tab, writing.tab), writing.browser];
    const figures = [
      dialog.seconds,
      writing.seconds,
      dialog.cpu + writing.cpu,
      size / 1e6,
      ...peaks,
    ];
    console.log(`| ${name} | ${figures.map((figure) => figure.toFixed(1)).join(' | ')} |`);
    await (await saving).delete();
  }
});
