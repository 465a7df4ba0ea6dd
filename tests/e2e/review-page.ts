import { expect } from '@playwright/test';
import { readNotation } from '../../sample/notation.ts';
import { dropAndClose, openApp, test } from './app.ts';
import { switchLearning } from './learning-page.ts';
import { jsonLines, writeFiles } from './lighthouses.ts';

// Pages to review, written with their spans in place, and ways to point at their text.

export const CATEGORY = 'Ward';
const ATTRIBUTES = '[一|所在地][二|別名][三|国][四|母都市][五|運営者]';

/** Page 1 gives the category its attributes. Page 2 is the one under review, and `others` follow. */
export function wardFiles(body, { after = '', plainOnly = false, others = [] } = {}) {
  const wrap = (title, body, after) =>
    `<title>${title} - Wikipedia</title>\n<h1>${title}</h1>\n<div id="mw-content-text">${body}</div>\n${after}\n`;
  const sources = [wrap('見本', ATTRIBUTES, ''), plainOnly ? body : wrap('本題', body, after)];
  sources.push(...others.map((other, nth) => wrap(`別題${nth + 3}`, other, '')));
  const files = {};
  const records = sources.flatMap((source, nth) => {
    const { text, spans } = readNotation(source);
    const plain = plainOnly && nth === 1;
    files[plain ? `plain/${CATEGORY}/2.txt` : `html/${CATEGORY}/${nth + 1}.html`] = text;
    const place = (index) => {
      const lines = text.slice(0, index).split('\n');
      return { line_id: lines.length - 1, offset: [...lines.at(-1)].length };
    };
    return spans.map(({ attribute, start, end }) => ({
      page_id: String(nth + 1),
      ENE: '1.5.1.1',
      attribute,
      [plain ? 'text_offset' : 'html_offset']: {
        start: place(start),
        end: place(end),
        text: text.slice(start, end),
      },
    }));
  });
  return { ...files, [`annotation/${CATEGORY}_dist.json`]: jsonLines(records) };
}

export async function openWard(page, body, options) {
  const files = wardFiles(body, options);
  const folder = writeFiles(test.info().outputPath('data'), files);
  await openApp(page);
  await dropAndClose(page, folder);
  // Page 1 would teach the learner, whose suggestions would come at any moment.
  await goToPage(page, 1);
  await switchLearning(page, false);
  await goToPage(page, 2);
  return { folder, html: files[`html/${CATEGORY}/2.html`] };
}

export async function goToPage(page, id) {
  const drawn = id === 1 ? { hasText: '見本' } : { hasText: /\S/, hasNotText: '見本' };
  // Just after an import the app opens a page itself, which can overtake this.
  await expect(async () => {
    await page.goto(`./#/${CATEGORY}/pages/${id}`);
    await expect(article(page).filter(drawn)).toBeVisible({ timeout: 3000 });
  }).toPass({ timeout: 30_000 });
  await whenReady(page);
}

/** Waits until the page takes keys and its suggestions have been read. */
export async function whenReady(page) {
  const finish = page.getByRole('button', { name: /^(Done, next page|Next to review)$/ });
  await expect(page.locator('main [aria-busy=false]').locator(finish)).toBeEnabled();
}

/** Writes rows as another tab would, by table, and tells the app's live queries. */
export function putRows(page, tables) {
  return page.evaluate(async (tables) => {
    const opening = indexedDB.open('shinra-studio');
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction(Object.keys(tables), 'readwrite');
    for (const [table, rows] of Object.entries(tables)) {
      for (const row of rows) writing.objectStore(table).put(row);
    }
    await new Promise((done) => (writing.oncomplete = done));
    opening.result.close();
    new BroadcastChannel('x-storagemutated-1').postMessage({ all: { from: -Infinity, to: [[]] } });
  }, tables);
}

export function readRows(page, table) {
  return page.evaluate(async (table) => {
    const opening = indexedDB.open('shinra-studio');
    await new Promise((done) => (opening.onsuccess = done));
    const reading = opening.result.transaction(table).objectStore(table).getAll();
    await new Promise((done) => (reading.onsuccess = done));
    opening.result.close();
    return reading.result;
  }, table);
}

export const article = (page) => page.getByRole('article');
export const inspector = (page) => page.getByRole('region', { name: 'Selected span' });
export const saveState = (page) => page.getByRole('status', { name: 'Changes' });
export const painted = (page, quote) => article(page).locator(`[data-quote="${quote}"]`);
export const value = (page, name) => page.getByRole('complementary').getByRole('button', { name });

/** The side pane's spans, as `所在地 東京都, Imported`. */
export function expectValues(page, expected) {
  // In one call, since a row that a locator has found may be gone by the next.
  const read = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('aside [aria-current]')].map(
        (row) => `${row.closest('ul').ariaLabel} ${row.ariaLabel}`,
      ),
    );
  return expect.poll(read).toEqual(expected);
}

/** Where the first `words` of a text node in the article lie in the window. */
export function placeOf(page, words) {
  return article(page).evaluate((root, words) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const range = new Range();
    const at = walker.currentNode.data.indexOf(words);
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + words.length);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    return { left, right, y: (top + bottom) / 2 };
  }, words);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** Drags the mouse over the text from the start of `first` to the end of `last`, or back. */
export async function selectText(page, first, last = first, backwards = false) {
  const [start, end] = [await placeOf(page, first), await placeOf(page, last)];
  const points = [
    [start.left + 1, start.y],
    [end.right - 1, end.y],
  ];
  await drag(page, ...(backwards ? points.reverse() : points));
}

export async function pickAttribute(page, name) {
  // The pointer's arrival fixes the order, which the model's ranking may change until then.
  await page.getByRole('listbox').hover();
  await page.getByRole('option', { name, exact: true }).click();
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
