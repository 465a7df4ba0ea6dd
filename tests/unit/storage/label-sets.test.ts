import { expect, test } from 'vitest';
import { under } from '../../../src/storage/database.ts';
import {
  coveredIds,
  deleteResultSet,
  GOLD,
  readLabelSet,
  REVIEW,
} from '../../../src/storage/label-sets.ts';
import { bridge, bridgeCorpus, drop, jsonLines } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

test('my review has the corrections and the pages done, and the imported labels have neither', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1], [2, 3]));
  const category = await store.category('Bridge');
  const [town, year] = (await store.labels('Bridge', '1')).spans;
  const decide = (id, span, verdict) =>
    store.writeDecisions('Bridge', id, [{ key: 'key', decision: { ...span, verdict } }]);
  await decide('1', town, 'rejected');
  await decide('2', town, 'accepted');
  await decide('3', town, 'accepted');
  await store.db.finished.put({ category: 'Bridge', id: '2', attributes: [town.attribute] });

  const read = (set) => readLabelSet(store.db, category, set, ['1', '2', '3']);
  expect(await read(GOLD)).toEqual([{ spans: [town, year], silentOn: [] }, undefined, undefined]);
  expect(await read(REVIEW)).toEqual([
    { spans: [year], silentOn: [] },
    { spans: [town], silentOn: [year.attribute] },
    undefined,
  ]);
  expect([...(await coveredIds(store, 'Bridge', GOLD))]).toEqual(['1']);
  expect([...(await coveredIds(store, 'Bridge', REVIEW))]).toEqual(['1', '2']);
});

test('a deleted result set stops suggesting, and does not come back with a page that it awaited', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1], [2]));
  const result = jsonLines([2, 3].flatMap((id) => bridge(id).records));
  await drop(store, { 'other.json': result }, { results: 'all', category: 'Bridge' });
  expect(await store.shownSuggestions('Bridge', '2')).toHaveLength(2);

  const [{ id }] = await under(store.db.results, 'Bridge').toArray();
  await deleteResultSet(store.db, 'Bridge', id);
  await drop(store, bridgeCorpus([1], [3]));
  for (const table of ['results', 'shownResults', 'suggestions']) {
    expect(await store.db[table].count()).toBe(0);
  }
});
