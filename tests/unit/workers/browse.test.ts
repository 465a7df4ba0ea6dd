import { Dexie } from 'dexie';
import { expect, onTestFinished, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { goldPages, trialOf } from '../../../src/jobs/audit/trials.ts';
import { openCorpus } from '../../../src/jobs/stored-corpus.ts';
import { articlesOfRun } from '../../../src/storage/articles.ts';
import { changedPages } from '../../../src/storage/changed-pages.ts';
import { Rows } from '../../../src/workers/browse/rows.ts';
import { hitsOf, searchRuns, searchTitles } from '../../../src/workers/browse/search.ts';
import { Table } from '../../../src/workers/browse/table.ts';
import { bridgeCorpus, drop } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

const ALL = { filter: { columns: [] } };
const span = (attribute, line, from, to) => ({
  attribute,
  start: { line, offset: from },
  end: { line, offset: to },
});
const decide = (store, id, place, verdict, origin = 'added') =>
  store.writeDecisions('Bridge', id, [
    { key: spanKey(place), decision: { ...place, verdict, origin } },
  ]);

/** The worker's parts on a store, told of writes as the app tells them. */
async function browse(files) {
  const store = emptyStore();
  await drop(store, files);
  const rows = new Rows(store);
  const table = new Table(rows);
  const writes = [];
  const onWrite = (parts) => void writes.push(changedPages(store.db, 'Bridge', parts));
  Dexie.on('storagemutated', onWrite);
  onTestFinished(() => Dexie.on.storagemutated.unsubscribe(onWrite));
  const catchUp = async () => {
    const pages = (await store.summaries('Bridge')).sort((a, b) => a.id - b.id);
    rows.list(pages.map(({ id, title, role }) => [id, title, role === 'labelled']));
    const changed = writes.splice(0);
    await rows.update('Bridge', changed.includes('all') ? 'all' : changed.flat());
    const { unread } = rows;
    while ((await table.readMore()) > 0);
    table.rearrange();
    return unread;
  };
  await catchUp();
  const shown = async (query = ALL) => (await table.window(query, 0, 100)).rows;
  return {
    ...{ store, rows, table, catchUp },
    ids: async (query) => (await shown({ ...ALL, ...query })).map(({ id }) => id),
    texts: async () => (await shown()).map(({ values }) => values.map(({ text }) => text)),
  };
}

test('the table is sorted by size with empty cells last, filtered, and written as it is shown', async () => {
  const { ids, table } = await browse(bridgeCorpus([2, 10, 9], [3]));
  const order = (descending) => ({ attribute: '完成年', descending });
  expect(await ids()).toEqual(['2', '3', '9', '10']);
  expect(await ids({ order: order(false) })).toEqual(['2', '9', '10', '3']);
  expect(await ids({ order: order(true) })).toEqual(['10', '9', '2', '3']);
  expect(await ids({ order: { descending: true } })).toEqual(['10', '9', '3', '2']);
  expect(await ids({ filter: { columns: [], text: '１９０' } })).toEqual(['2', '9']);
  expect(await ids({ filter: { columns: [], isReviewed: false } })).toEqual(['3']);
  expect(await ids({ filter: { columns: [{ attribute: '所在地', cells: 'empty' }] } })).toEqual([
    '3',
  ]);
  expect(await ids({ filter: { columns: [{ attribute: '所在地', text: '190' }] } })).toEqual([]);

  const filter = { columns: [{ attribute: '所在地', text: '𠮷' }] };
  const csv = await (await table.csv({ filter, order: order(true) })).text();
  expect(
    csv
      .split('\r\n')
      .slice(1)
      .map((line) => line.split(',').slice(0, 3).join()),
  ).toEqual(['"10","第10大橋","𠮷浜市"', '"2","第2大橋","𠮷浜市"', '']);
});

test('a write makes the table read that page again, and no other', async () => {
  const { store, catchUp, texts, ids } = await browse(bridgeCorpus([1], [2, 20]));
  await store.db.shownResults.put({ category: 'Bridge', resultId: 'r' });
  expect(await catchUp()).toBe(3);

  await store.putSuggestions('Bridge', 'r', '2', [{ ...span('所在地', 1, 6, 9), confidence: 0.5 }]);
  await store.putSuggestions('Other', 'r', '1', []);
  expect(await catchUp()).toBe(1);
  expect(await texts()).toEqual([['白波市', '1901年'], ['𠮷浜市'], []]);

  await decide(store, '2', span('所在地', 1, 6, 9), 'rejected');
  await store.db.finished.put({ category: 'Bridge', id: '20', attributes: [] });
  expect(await catchUp()).toBe(2);
  expect((await texts())[1]).toEqual([]);
  expect(await ids({ filter: { columns: [], isReviewed: false } })).toEqual(['2']);

  await store.db.decisions.clear();
  await catchUp();
  expect((await texts())[1]).toEqual(['𠮷浜市']);
});

const page = (body) =>
  `<title>橋 - Wikipedia</title>\n<p>案内</p><div id="mw-content-text">${body}</div>\n<p>奥付</p>`;

test('a value outside the article is quoted too', async () => {
  const { store, catchUp, texts } = await browse({ 'html/Bridge/1.html': page('本文') });
  for (const place of [span('a', 1, 0, 2), span('a', 1, 2, 4), span('a', 2, 0, 2)]) {
    await decide(store, '1', place, 'accepted');
  }
  await catchUp();
  expect(await texts()).toEqual([['案内', '本文', '奥付']]);
});

test('search finds what a reader sees, at its place in the page, and follows a new import', async () => {
  const { store, rows, catchUp } = await browse({
    'html/Bridge/1.html': page('𠮷ｶﾞｽ<style>.ガス{}\n</style><p>都市<b>ガ</b>ス</p>'),
    'plain/Bridge/2.txt': 'ガス橋\n水道',
  });
  const query = (text) => ({ text, scope: 'text' });
  const find = async (text) =>
    (await searchRuns(store.db, rows, query(text), rows.runs)).map(({ id, hits }) => [id, hits]);
  expect(await find('ガス')).toEqual([
    ['1', 2],
    ['2', 1],
  ]);
  expect(await find('案内')).toEqual([]);
  expect(searchTitles(rows, query('橋')).map(({ id }) => id)).toEqual(['1', '2']);
  const hits = await hitsOf(rows, query('ガス'), '1', 9);
  expect(hits.map(({ snippet }) => snippet.quote)).toEqual(['ｶﾞｽ', 'ガス']);

  await drop(store, { 'html/Bridge/1.html': page('電気'), 'plain/Bridge/2.txt': '橋\n電気' });
  await catchUp();
  expect(await find('ガス')).toEqual([]);
  expect(await find('電気')).toEqual([
    ['1', 1],
    ['2', 1],
  ]);
});

test('an article is not kept if its page is imported again while it is being read', async () => {
  const store = emptyStore();
  await drop(store, { 'plain/Bridge/1.txt': '古い本文' });
  const corpus = await openCorpus(store, 'Bridge');
  const overtaken = async (id) => {
    const old = await corpus.page(id);
    await drop(store, { 'plain/Bridge/1.txt': '新しい本文' });
    return old;
  };
  await articlesOfRun(store.db, { ...corpus, page: overtaken }, ['1']);
  expect((await articlesOfRun(store.db, corpus, ['1']))[0].source).toBe('新しい本文');
  const unreadable = { ...corpus, page: () => Promise.reject(new Error('It was not kept.')) };
  expect((await articlesOfRun(store.db, unreadable, ['1']))[0].source).toBe('新しい本文');
});

test('corrected gold has the decisions and the pages done, and no attribute that came later', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1], [2, 3]));
  const category = await store.category('Bridge');
  await store.putCategory({
    ...category,
    attributes: [...category.attributes, { name: '別名', added: true }],
  });
  await decide(store, '1', span('所在地', 1, 6, 9), 'rejected', 'imported');
  for (const id of ['2', '3']) await decide(store, id, span('所在地', 1, 6, 9), 'accepted');
  await store.db.finished.put({
    category: 'Bridge',
    id: '2',
    attributes: ['所在地', '完成年', '別名'],
  });

  const attributes = async (gold) =>
    (await goldPages(store, 'Bridge', gold)).map(({ id, answers }) => [
      id,
      ...answers.map((each) => each.attribute),
    ]);
  expect(await attributes('original')).toEqual([['1', '所在地', '完成年']]);
  expect(await attributes('corrected')).toEqual([
    ['1', '完成年'],
    ['2', '所在地'],
  ]);
  const later = [{ ...span('別名', 1, 1, 5), confidence: 1, suggested: true }];
  const trials = (await goldPages(store, 'Bridge', 'corrected')).map((gold) =>
    trialOf(gold, later),
  );
  expect(trials.map(({ candidates }) => candidates.length)).toEqual([0, 1]);
});

test('a page whose labels are unusable stays out of the original gold once it is done', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1, 2]));
  const labels = await store.labels('Bridge', '2');
  await store.db.labels.put({ ...labels, spans: [], waiting: labels.records });
  await store.db.finished.put({ category: 'Bridge', id: '2', attributes: ['所在地', '完成年'] });
  const ids = async (gold) => (await goldPages(store, 'Bridge', gold)).map(({ id }) => id);
  expect([await ids('original'), await ids('corrected')]).toEqual([['1'], ['1', '2']]);
});
