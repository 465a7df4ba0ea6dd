import { expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { estimateDumps } from '../../../src/jobs/dumps/estimate.ts';
import { importDump } from '../../../src/jobs/dumps/import.ts';
import { dumpNotes } from '../../../src/jobs/dumps/notes.ts';
import { previewDump } from '../../../src/jobs/dumps/preview.ts';
import { dumpOf, PAGES, xmlDump } from '../../support/dumps.ts';
import { importFiles, filesOf, jsonLines } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

const control = { signal: new AbortController().signal, report: () => {} };
const ALL = { category: 'People', filter: {} };
const load = (store, pages = PAGES, choices = ALL) =>
  importDump(store, dumpOf(xmlDump(pages)), choices, control);
const many = (count, length = 1) =>
  Array.from({ length: count }, (_, nth) => ({
    id: nth + 1,
    title: `町${nth}`,
    text: '文。'.repeat(length),
  }));
const place = (offset) => ({ line: 2, offset });

test('a dump’s articles become target pages of a new category, marked as from a dump', async () => {
  const store = emptyStore();
  const report = await load(store, PAGES, { ...ALL, filter: { templates: ['Infobox 漫画家'] } });
  expect(await store.categories()).toEqual([{ name: 'People', attributes: [] }]);
  expect(await store.summaries('People')).toMatchObject([
    { id: '11', title: '霧野はるか', role: 'target', fromDump: true },
    { id: '15' },
  ]);
  expect(dumpNotes([report]).map(({ en }) => en)).toEqual([
    'Skipped: redirects (1), other namespaces (1), outside the filter (1).',
    expect.stringContaining('text: 2. Most often: 霧野はるかの作品 (1), 𠮷田かなたの作品 (1).'),
  ]);
});

test('a filter that finds nothing leaves no empty category', async () => {
  const store = emptyStore();
  await load(store, PAGES, { ...ALL, filter: { ids: ['99'] } });
  expect(await store.categories()).toEqual([]);
});

test('an import that is cancelled and repeated adds each page once', async () => {
  const store = emptyStore();
  const stop = new AbortController();
  const report = ({ done }) => void (done > 500 && stop.abort(new Error('Cancelled.')));
  const first = importDump(store, dumpOf(xmlDump(many(100))), ALL, { signal: stop.signal, report });
  await expect(first).rejects.toThrow('Cancelled.');
  const stored = (await store.summaries('People')).length;
  expect(stored).toBeGreaterThan(0);
  expect(await load(store, many(100))).toMatchObject({
    newPages: 100 - stored,
    unchangedPages: stored,
  });
  expect(await load(store, many(100))).toMatchObject({
    newPages: 0,
    changedPages: 0,
    unchangedPages: 100,
  });
});

test('a newer dump replaces only the pages that nobody has worked on', async () => {
  const store = emptyStore();
  await load(store, many(3));
  const decision = {
    attribute: '名',
    start: place(0),
    end: place(1),
    verdict: 'accepted',
    origin: 'added',
  };
  await store.writeDecisions('People', '1', [{ key: spanKey(decision), decision }]);
  await store.db.finished.put({ category: 'People', id: '2', attributes: [] });
  await store.putSuggestions('People', 'model', '3', [{ ...decision, confidence: 1 }]);

  expect(await load(store, many(3, 2))).toMatchObject({ keptPages: 2, changedPages: 1 });
  const isNewer = async (id) => (await store.sources('People', id)).html.includes('文。文。');
  expect(await Promise.all(['1', '2', '3'].map(isNewer))).toEqual([false, false, true]);
  expect(await store.suggestions('People', 'model', '3')).toBeUndefined();
});

test('a dump’s page takes the place of neither SHINRA’s page nor one that labels wait for', async () => {
  const store = emptyStore();
  const text_offset = {
    start: { line_id: 0, offset: 0 },
    end: { line_id: 0, offset: 1 },
    text: '森',
  };
  const files = filesOf({
    'People_dist.json': jsonLines([{ page_id: '2', attribute: '名', text_offset }]),
    'html/People/1.html': '<p>森羅の本文</p>',
  });
  await importFiles(store, { files }, control);
  expect(await load(store, many(3))).toMatchObject({ keptPages: 2, newPages: 1 });
  expect(await store.sources('People', '1')).toEqual({ html: '<p>森羅の本文</p>' });
  expect(await store.summary('People', '2')).toBeUndefined();
  expect((await store.category('People')).attributes).toMatchObject([{ name: '名' }]);
});

test('a page that a file holds twice is taken once, and the repeat is told', async () => {
  const report = await load(emptyStore(), [...many(2), ...many(1, 2)]);
  expect(report.newPages).toBe(2);
  expect(report.problems[0].cause.en).toContain('repeat an earlier page');
});

test('the preview of a small dump is exact, and ranks its infoboxes and categories', async () => {
  const preview = await previewDump(dumpOf(xmlDump()), control.signal);
  expect(preview.infoboxes).toEqual([
    ['Infobox 漫画家', 2],
    ['Infobox airport', 1],
  ]);
  expect(preview.wikiCategories[0]).toEqual(['架空の漫画家', 2]);
  expect(estimateDumps([preview], { titles: ['*空港'] })).toMatchObject({ pages: 1, exact: true });
});

test('the preview of a large dump reads its head alone, and scales it to the whole', async () => {
  const dump = dumpOf(xmlDump(many(1000, 10_000)), 'dump', 1 << 18);
  const preview = await previewDump(dump, control.signal);
  expect(dump.share()).toBeLessThan(0.5);
  const { pages, exact } = estimateDumps([preview], {});
  expect([Math.round(pages / 100), exact]).toEqual([10, false]);
  expect(estimateDumps([preview], { ids: ['998', '999'] }).pages).toBe(2);
});
