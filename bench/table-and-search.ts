// The page list, the table and search in the built app, on a large category. Run `npm run build` first.
//   node bench/table-and-search.ts [--pages 50000]
// 1,000 generated pages of 50 kB are imported, searched once, and copied within the database. Each
// copy gets its own 25 suggestions among 35 attributes.
import type { Page } from '@playwright/test';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { button, pageList } from '../tests/e2e/app.ts';
import { goTo, importCorpus, inBuiltApp } from './built-app.ts';
import { writeCorpus } from './corpus.ts';
import { CATEGORY } from './town-page.ts';

const { values } = parseArgs({
  options: { pages: { type: 'string', default: '50000' } },
});
const [PAGES, ORIGINALS] = [Number(values.pages), 1000];
const SEARCHED = '^[\\d,]+ pages?(, [\\d,]+ hits?)?$';

/** Runs in the browser. */
async function multiply([category, total]: [string, number]): Promise<void> {
  const answer = (request) =>
    new Promise((done) => (request.onsuccess = () => done(request.result)));
  const db = await answer(indexedDB.open('shinra-studio'));
  const all = (table) => answer(db.transaction(table).objectStore(table).getAll());
  const [pages, sources, derived] = await Promise.all(['pages', 'sources', 'derived'].map(all));
  const articles = derived.filter(({ kind }) => kind === 'article');
  const longLines = articles.map(({ value }) =>
    value.source.split('\n').flatMap((line, nth) => (line.trim().length > 30 ? nth : [])),
  );
  const attributes = Array.from({ length: 35 }, (_, nth) => ({ name: `属性${nth}` }));
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  for (let first = 0; first < total; first += pages.length) {
    const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
    const put = (table, row) => transaction.objectStore(table).put({ ...row, category });
    for (const [nth, page] of pages.entries()) {
      const id = first === 0 ? page.id : String(100_000 + 7 * (first + nth));
      const [source, article, long] = [sources[nth], articles[nth], longLines[nth]];
      const suggestions = Array.from({ length: 25 }, () => {
        const [line, offset] = [long[random(long.length)], random(20)];
        const [start, end] = [offset, offset + 3 + random(8)].map((at) => ({ line, offset: at }));
        return {
          attribute: attributes[random(35)].name,
          start,
          end,
          confidence: random(100) / 100,
        };
      });
      put('pages', { ...page, id, title: page.title + id });
      put('sources', { ...source, id });
      put('derived', { ...article, id });
      put('suggestions', { modelId: 'result', id, suggestions });
    }
    put('categories', { name: category, attributes });
    put('results', { id: 'result', name: 'result' });
    put('shownResults', { resultId: 'result' });
    await new Promise((done) => (transaction.oncomplete = done));
  }
}

/** Runs in the browser: the gaps between frames while a list scrolls by this much in each. */
async function frameGaps([list, pixels]: [string, number]): Promise<number[]> {
  const scroller = document.querySelector(list)!.parentElement!;
  const gaps: number[] = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 200;) {
    scroller.scrollTop += pixels;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((a, b) => a - b);
}

async function measure(page: Page): Promise<void> {
  let start = 0;
  /** Prints the time from the last action until an element is there and holds the words. */
  const until = async (name: string, selector: string, words = ''): Promise<void> => {
    await page.waitForFunction(
      ([where, pattern]) =>
        new RegExp(pattern).test(document.querySelector(where)?.textContent ?? '\0') &&
        document.querySelector(where),
      [selector, words],
    );
    console.log(`${name}: ${Math.round(performance.now() - start)} ms`);
  };
  const go = async (address: string): Promise<void> => {
    start = performance.now();
    await goTo(page, `${CATEGORY}/${address}`);
  };
  const [READY, STATUS] = ['main table[aria-busy=false]', 'main [role=status]'];

  const scroll = async (list: string): Promise<void> => {
    for (const pixels of [30, 2000]) {
      const gaps = await page.evaluate(frameGaps, [list, pixels] as [string, number]);
      const [middle, slow] = [gaps[100], gaps[190]].map((gap) => gap.toFixed(0));
      console.log(`  Scrolling ${pixels} px a frame: median ${middle} ms, 95% ${slow} ms`);
    }
  };

  await go('pages');
  await until('Page list', 'nav ul li a');
  await page.getByRole('article').waitFor();
  await scroll('nav ul');
  for (const typed of ['2', '23', '234', '松']) {
    const count = await pageList(page).getByRole('option').first().textContent();
    start = performance.now();
    await page.getByLabel('Filter by title or id').fill(typed);
    await until(`  Filtering by ${typed}`, 'nav option', `^(?!${count!.replace(/[()]/g, '.')}$)`);
  }
  await go('table');
  await until('Table, first rows', 'main tbody td a');
  await until('Table, every row read', READY);
  await go('table?sort=by:属性3');
  await until('Sorting by an attribute', `${READY} th[aria-sort]:not(:first-child)`);
  await go('table?sort=title');
  await until('Sorting by title', `${READY} th[aria-sort]:first-child`);
  await go('table?sort=title&q=松竹');
  await until('Filtering', STATUS, ' of ');
  await go('table');
  await page.getByText(/^[\d,]+ pages$/).waitFor();
  await scroll('main table');
  start = performance.now();
  await Promise.all([page.waitForEvent('download'), button(page, 'Download CSV').click()]);
  console.log(`CSV: ${Math.round(performance.now() - start)} ms`);

  for (const scope of ['text', 'values', 'titles']) {
    await go('search');
    await page.getByText('Find words on any page').waitFor();
    await go(`search?q=${scope === 'text' ? '松竹' : '松'}&in=${scope}`);
    if (scope !== 'titles') await until(`Search in ${scope}, first hit in context`, 'main mark');
    await until(`Search in ${scope}, all pages`, STATUS, SEARCHED);
    console.log(`  ${await page.locator(STATUS).textContent()}`);
  }
  await go('table');
  await until('Back to the table', `${READY} tbody td a`);
  await go('scores');
  await until('Review progress', 'main dd', '/');
}

await inBuiltApp(async (page, folder) => {
  await writeCorpus(join(folder, 'data'), { pages: ORIGINALS, labelled: 0, htmlOnly: true });
  await importCorpus(page, join(folder, 'data'));
  const start = performance.now();
  await goTo(page, `${CATEGORY}/search?q=松竹`);
  await page.getByRole('status').getByText(new RegExp(SEARCHED)).waitFor();
  const pace = (performance.now() - start) / ORIGINALS;
  console.log(`First search, which parses each page: ${pace.toFixed(1)} ms a page`);
  await goTo(page, '');
  await page.evaluate(multiply, [CATEGORY, PAGES]);
  await page.reload();
  await measure(page);
});
