import { emptyStore } from '../support/test-store.ts';
import { expect, test } from 'vitest';
import { listFiles } from '../../src/cli/input.ts';
import { realData } from '../support/real-data.ts';
import { importFiles, control, drop } from '../support/shinra-files.ts';

async function add(store, paths, choices = {}) {
  const files = await listFiles(paths.map((path) => realData(path)));
  return importFiles(store, { files, ...choices }, control);
}

test('other systems’ results wait for their pages, and the target list and ENE place a page', async () => {
  const store = emptyStore();
  const report = await add(store, ['other-systems', 'ene']);
  expect(report).toMatchObject({ problems: [], ignored: [], listedPages: 1, definitions: 178 });
  expect(Object.fromEntries(report.results.map((one) => [one.name, one.awaitedPages]))).toEqual({
    'City-html-only.json': 2,
    'Lake-with-links.json': 46,
    'array-with-int-ids.json': 1,
  });
  await drop(store, { 'plain/8881.txt': '医学の記事。' });
  expect(await store.categories()).toMatchObject([{ name: 'Academic', ene: '1.7.19.13' }]);
});

test('ENE describes Airport’s attributes and adds none, and a result is suggested beside the labels', async () => {
  const store = emptyStore();
  const report = await add(store, ['airport', 'ene', 'scorer/organisers-sample.result.json']);
  const { attributes } = await store.category('Airport');
  expect(attributes).toHaveLength(19);
  expect(attributes.find(({ name }) => name === '所在地').description).toBeTruthy();
  expect(report.categories).toMatchObject([{ newPages: 6, newLabels: 129 }]);
  expect(report.results).toMatchObject([{ sets: [{ category: 'Airport' }], awaitedPages: 0 }]);
});

test('the head of a real dump gives its 204 articles, and says that it ends early', async () => {
  const { dumps } = await add(emptyStore(), ['dumps'], { dump: { category: 'Wiki', filter: {} } });
  expect(dumps).toMatchObject([
    { newPages: 204, problems: [{ cause: { en: expect.stringContaining('early') } }] },
  ]);
});
