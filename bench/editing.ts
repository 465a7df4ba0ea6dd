/**
 * How fast a page of 3,000 lines and 2,000 suggestions opens, and how fast an edit on it paints,
 * while other pages are being predicted. Run `npm run build` first.
 *
 *   node bench/editing.ts [--openings 10] [--edits 120] [--changes 200] [--targets 180]
 */
import type { Page } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readNotation } from '../sample/notation.ts';
import { openData } from '../src/cli/input.ts';
import { Lines } from '../src/corpus/offsets.ts';
import { openCorpus } from '../src/jobs/stored-corpus.ts';
import { trainModel } from '../src/jobs/training/train.ts';
import { button } from '../tests/e2e/app.ts';
import { jsonLines, writeFiles } from '../tests/e2e/lighthouses.ts';
import { readRows } from '../tests/e2e/review-page.ts';
import { importCorpus, inBuiltApp } from './built-app.ts';
import { benchControl, benchHost } from './harness.ts';

const { values: options } = parseArgs({
  options: {
    edits: { type: 'string', default: '120' },
    targets: { type: 'string', default: '180' },
    changes: { type: 'string', default: '200' },
    openings: { type: 'string', default: '10' },
  },
});
const CATEGORY = 'Railway';
const LINES = 3000;
const SPANS = 2000;
/** Quicker than anyone reads. */
const KEY_INTERVAL_MS = 120;
/** Accept, reject, resize, resize by a word, undo and redo. `n` only moves on. */
const KEYS = ['a', 'r', 'ArrowRight', 'w', 'z', 'Shift+Z', 'n'];
const ATTRIBUTES = [...'起終経乗車管設施旧別所開廃全軌電最信運保'].map((sign) => `${sign}点`);
const KANJI = [...'山川田中本木大小高原松井村野島崎岡宮谷藤石橋森浜沢北南東西新'];

/** Sentences of about 45 characters with a link, in sections. Two in three hold a value. */
function pageSource(id: number, lines: number): string {
  const line = (_: unknown, nth: number): string => {
    const name = KANJI[(nth * 7 + id) % KANJI.length] + KANJI[(nth >> 2) % KANJI.length];
    const attribute = ATTRIBUTES[nth % ATTRIBUTES.length];
    const middle = nth % 3 ? `${attribute}は[${name}駅|${attribute}]であり` : `${name}の工事が遅れ`;
    const heading = nth % 60 === 0 ? `<h2>第${nth / 60 + 1}期</h2>` : '';
    return `${heading}<p>${1900 + (nth % 120)}年の記録によると、${middle}、<a href="/x">沿線の町</a>から多くの乗客が集まった。</p>`;
  };
  const body = Array.from({ length: lines }, line).join('\n');
  return `<title>第${id}線 - Wikipedia</title>\n<div id="mw-content-text">${body}</div>\n`;
}

async function writeModel(folder: string): Promise<string> {
  const files: Record<string, string> = {};
  const records = [1, 2, 3, 4, 5, 6].flatMap((id) => {
    const { text, spans } = readNotation(pageSource(id, 120));
    files[`html/${CATEGORY}/${id}.html`] = text;
    const lines = new Lines(text);
    const place = (index: number) => {
      const { line, offset } = lines.position(index);
      return { line_id: line, offset };
    };
    return spans.map(({ attribute, start, end }) => ({
      page_id: String(id),
      attribute,
      html_offset: { start: place(start), end: place(end), text: text.slice(start, end) },
    }));
  });
  writeFiles(folder, { ...files, [`annotation/${CATEGORY}_dist.json`]: jsonLines(records) });
  const corpus = await openCorpus((await openData([folder], {})).store, CATEGORY);
  const model = await trainModel(corpus, { encoder: 'lite' }, benchHost(), benchControl());
  await writeFile(`${folder}.shinra-model`, model.file.stream());
  return `${folder}.shinra-model`;
}

/** From the change of address to the end of the first frame that has the page's text and spans. */
function open(page: Page, id: number, query = ''): Promise<number> {
  return page.evaluate(
    async ([hash, title, mark]) => {
      const start = performance.now();
      location.hash = hash;
      const isShown = (): boolean =>
        document.querySelector('[role=article] h1')?.textContent === title &&
        document.querySelector(`[role=article] ${mark}`) !== null;
      do {
        await new Promise(requestAnimationFrame);
        await new Promise((afterPaint) => setTimeout(afterPaint));
      } while (!isShown());
      // The spans may have come just after that frame, so the next one is counted too.
      await new Promise(requestAnimationFrame);
      await new Promise((afterPaint) => setTimeout(afterPaint));
      return performance.now() - start;
    },
    [`#/${CATEGORY}/pages/${id}${query}`, `第${id}線`, query ? '[data-draft]' : '[data-quote]'],
  );
}

/**
 * From each key to the frame that shows its edit, by the browser's Event Timing, which rounds to
 * 8 ms and passes over anything under 16. Fails if an edit has changed no span by that frame.
 */
async function edit(page: Page): Promise<number[]> {
  await page.keyboard.press('n');
  const log = await page.evaluateHandle(() => {
    const keys: { at: number; ms: number; isShown: boolean }[] = [];
    const spans = (): string => document.querySelector('[data-quote]')!.parentElement!.innerHTML;
    let before = spans();
    const stop = new AbortController();
    const onKey = ({ key, timeStamp }: KeyboardEvent): void => {
      if (key === 'Shift') return;
      const pressed = { at: timeStamp, ms: 16, isShown: false };
      if (key !== 'n') keys.push(pressed);
      requestAnimationFrame(() => ([pressed.isShown, before] = [spans() !== before, spans()]));
    };
    addEventListener('keydown', onKey, stop);
    new PerformanceObserver((list) => {
      for (const { name, startTime, duration } of list.getEntries()) {
        const pressed = name === 'keydown' && keys.find(({ at }) => Math.abs(at - startTime) < 0.1);
        if (pressed) pressed.ms = duration;
      }
    }).observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
    return { keys, stop };
  });
  for (let nth = 0, edits = 0; edits < Number(options.edits); nth++) {
    const key = KEYS[nth % KEYS.length];
    await page.keyboard.press(key);
    if (key !== 'n') edits++;
    await page.waitForTimeout(KEY_INTERVAL_MS);
  }
  await page.getByRole('status', { name: 'Changes' }).getByText('Saved').waitFor();
  const keys = await log.evaluate(({ keys, stop }) => (stop.abort(), keys));
  if (keys.some(({ isShown }) => !isShown)) throw new Error('An edit missed its frame.');
  return keys.map(({ ms }) => ms);
}

function report(name: string, times: readonly number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  console.log(
    `${name} (${times.length}): median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, most ${at(1)} ms`,
  );
}

await inBuiltApp(async (page, folder) => {
  // Pages 1 and 2 are short, 3 and 4 are measured, and the rest keep the prediction going.
  const targets = Array.from({ length: Number(options.targets) }, (_, nth) => [
    `html/${CATEGORY}/${nth + 1}.html`,
    readNotation(pageSource(nth + 1, nth < 2 ? 30 : LINES)).text,
  ]);
  const model = await writeModel(join(folder, 'labelled'));
  await importCorpus(page, model, writeFiles(join(folder, 'data'), Object.fromEntries(targets)));
  await button(page, 'Predict all targets').click();
  await page.getByRole('link', { name: /^第4線.*· predicted/ }).waitFor();
  const { suggestions } = (await readRows(page, 'suggestions')).find(({ id }) => id === '3');
  if (suggestions.length < SPANS)
    throw new Error(`Only ${suggestions.length} spans are suggested.`);

  const openings = async (query?: string): Promise<number[]> => {
    const times: number[] = [];
    for (let nth = 0; nth < Number(options.openings); nth++) {
      times.push(await open(page, 4 - (nth % 2), query));
      await page.waitForTimeout(500);
    }
    return times;
  };
  const requirePrediction = async (): Promise<void> => {
    if (await page.getByRole('contentinfo').getByText(`Predicting ${CATEGORY}`).isVisible()) return;
    throw new Error('The prediction ended first. Give more --targets.');
  };

  console.log(`${LINES} lines, ${suggestions.length} spans`);
  report('Opening', await openings());
  report('An edit', await edit(page));
  report('Opening at the last line', await openings(`?range=${LINES}:0-${LINES}:4`));
  await requirePrediction();
  for (let nth = 0; nth < Number(options.changes); nth++) await open(page, 1 + (nth % 2));
  await open(page, 4);
  report(`An edit after ${options.changes} more pages`, await edit(page));
  await requirePrediction();
});
