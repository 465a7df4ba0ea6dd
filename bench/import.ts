// A generated category in the built app: previewed, imported, listed, reopened and exported.
//   npm run build && node bench/import.ts [--pages 50000] [--as folder|zip|tar.gz] [--length 1]
// Lists such as `--pages 2000,20000` or `--length 1,10` show how the import's time grows.
import type { Page } from '@playwright/test';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { button, drop, figure, pageList } from '../tests/e2e/app.ts';
import { inBuiltApp, measure } from './built-app.ts';
import { writeCorpus } from './corpus.ts';
import { CATEGORY, townPage } from './town-page.ts';

const { values } = parseArgs({
  options: {
    pages: { type: 'string', default: '50000' },
    length: { type: 'string', default: '1' },
    as: { type: 'string', default: 'folder' },
    'import-only': { type: 'boolean' },
  },
});

async function step(page: Page, name: string, work: () => Promise<unknown>): Promise<number> {
  const { seconds, cpu, tab: memory, browser } = await measure(page, work);
  const figures = [seconds.toFixed(2), cpu.toFixed(1), memory.toFixed(0), browser.toFixed(0)];
  console.log(`| ${name} | ${figures.join(' | ')} |`);
  return seconds;
}

/** Gives the seconds from the drop to the report, less the wait at the preview. */
async function importing(page: Page, data: string, pages: number, bytes: number): Promise<number> {
  const dialog = page.getByRole('dialog');
  const [confirm, close] = [button(dialog, 'Import'), button(dialog, 'Close')];
  let seconds = await step(page, 'Drop to the first dialog', async () => {
    await drop(page, data);
    await confirm.or(close).waitFor();
  });
  let expected = 'no preview';
  if (await confirm.isVisible()) {
    expected = `the preview said ${await figure(dialog, 'Space needed').textContent()}`;
    seconds += await step(page, 'Confirming to the first page’s text', async () => {
      await confirm.click();
      await page.getByRole('main').getByText('にある市である').first().waitFor();
    });
    seconds += await step(page, 'The other pages', () => close.waitFor());
  }
  const imported = await figure(dialog, 'New pages').textContent();
  if (imported !== pages.toLocaleString('en')) throw new Error(`Imported ${imported} pages.`);
  await close.click();
  const { usage = 0 } = await page.evaluate(() => navigator.storage.estimate());
  const [stored, source] = [usage, bytes].map((size) => (size / 1e6).toFixed(0));
  console.log(`Stored ${stored} MB for ${source} MB of files (${expected}).`);
  return seconds;
}

async function using(page: Page, pages: number, length: number): Promise<void> {
  const last = townPage(pages - 1, length);
  await step(page, 'Reloading to the whole list', async () => {
    await page.reload();
    await pageList(page)
      .filter({ hasText: `(${pages.toLocaleString('en')})` })
      .waitFor();
  });
  await step(page, 'Finding and opening the last page', async () => {
    await page.getByLabel('Filter by title or id').fill(last.id);
    await pageList(page).getByRole('link', { name: last.title }).last().click();
    await page.getByRole('main').getByText(last.title).first().waitFor();
  });
  let size = 0;
  await step(page, 'Exporting the corpus', async () => {
    await button(page, 'Export').click();
    const saving = page.waitForEvent('download');
    await button(page, `Download ${CATEGORY}.zip`).click();
    ({ size } = await stat(await (await saving).path()));
  });
  console.log(`Exported ${(size / 1e6).toFixed(0)} MB.`);
}

const times: number[] = [];
for (const pages of values.pages.split(',').map(Number)) {
  for (const length of values.length.split(',').map(Number)) {
    await inBuiltApp(async (page, folder) => {
      const data = join(folder, values.as === 'folder' ? 'data' : `data.${values.as}`);
      const bytes = await writeCorpus(data, { pages, length });
      console.log(`\n${pages} pages of length ${length}, as ${values.as}`);
      console.log('| Step | Seconds | CPU, s | Tab, MB | Browser, MB |');
      times.push(await importing(page, data, pages, bytes));
      if (!values['import-only']) await using(page, pages, length);
    });
  }
}
const ratios = times.map(
  (seconds) => `${seconds.toFixed(1)} s (×${(seconds / times[0]).toFixed(1)})`,
);
console.log(`\nImports: ${ratios.join(', ')}`);
