/** node bench/backup.ts [PAGES], after a build: backs up a large project, and restores it over itself. */
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { button, drop, expectNote } from '../tests/e2e/app.ts';
import { inBuiltApp, measure } from './built-app.ts';

const [pages = 50_000] = process.argv.slice(2).map(Number);

/** Rows of the real size: 22 kB of compressed source and 30 suggestions a page. */
async function fill(pages: number) {
  const opening = indexedDB.open('shinra-studio');
  await new Promise((done) => (opening.onsuccess = done));
  const category = 'Large';
  const suggestions = Array.from({ length: 30 }, (_, line) => {
    const [start, end] = [3, 9].map((offset) => ({ line, offset }));
    return { attribute: '所在地', start, end, confidence: Math.random() };
  });
  for (let first = 0; first < pages; first += 500) {
    const writing = opening.result.transaction(opening.result.objectStoreNames, 'readwrite');
    const put = (table: string, row: object) => writing.objectStore(table).put(row);
    put('categories', { name: category, attributes: [{ name: '所在地' }] });
    for (let nth = first; nth < Math.min(pages, first + 500); nth++) {
      const page = { category, id: String(nth) };
      const gzip = crypto.getRandomValues(new Uint8Array(22_000)).buffer;
      put('sources', { ...page, kind: 'html', gzip });
      put('pages', { ...page, title: page.id, role: 'target', sources: ['html'] });
      put('suggestions', { ...page, modelId: 'model', suggestions });
    }
    await new Promise((done) => (writing.oncomplete = done));
  }
  opening.result.close();
}

await inBuiltApp(async (page, folder) => {
  await page.evaluate(fill, pages);
  await page.reload();
  const path = join(folder, 'large.shinra-backup');
  const backup = await measure(page, async () => {
    await button(page, 'Not backed up').click();
    const downloading = page.waitForEvent('download');
    await button(page, 'Download a backup').click();
    await (await downloading).saveAs(path);
  });
  console.log(`${pages} pages: ${Math.round((await stat(path)).size / 1e6)} MB`, { backup });
  const restore = await measure(page, async () => {
    await button(await drop(page, path), 'Replace').click();
    await expectNote(page, 'Restored the backup');
  });
  await rm(path);
  await button(page, 'Backed up').click();
  console.log({ restore }, await page.getByRole('dialog').locator('dd').nth(1).textContent());
});
