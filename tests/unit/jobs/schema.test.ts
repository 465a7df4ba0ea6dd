import { describe, expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { readAnnotations } from '../../../src/jobs/annotations.ts';
import { attributesInUse, exportedName, labelOf } from '../../../src/jobs/attributes.ts';
import { possibleHeirs, withAttribute, withLabel } from '../../../src/jobs/edit-schema.ts';
import { openCorpus } from '../../../src/jobs/stored-corpus.ts';
import { shownMarks } from '../../../src/review/merge.ts';
import { mergeCategories } from '../../../src/storage/merge-categories.ts';
import {
  createCategory,
  editCategory,
  removeAttribute,
} from '../../../src/storage/schema-edits.ts';
import { bridge, bridgeCorpus, control, drop } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';
import { quote } from '../review/notation.ts';

const labels = (category) => attributesInUse(category).map(labelOf);
const edit = (store, change) => editCategory(store, 'Bridge', change);

async function bridges() {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1], [2]));
  return store;
}

async function decide(store, category, id, span, verdict) {
  const decision = { ...span, verdict, origin: 'added' };
  await store.writeDecisions(category, id, [{ key: spanKey(decision), decision }]);
}

async function shown(store, category, id) {
  const marks = shownMarks(await readAnnotations(store, await store.category(category), id));
  const quotes = quote(bridge(Number(id)).plain, marks);
  return marks.map(({ status }, nth) => `${quotes[nth]} ${status}`);
}

describe('attributes', () => {
  const category = { name: 'Bridge', attributes: [{ name: '所在地' }, { name: 'ＩＤ' }] };

  test('a renamed one is exported under its _dist name, and an added one under its new name', () => {
    const added = withAttribute(category, ' 長さ ');
    const renamed = withLabel(withLabel(added, '所在地', '場所'), '長さ', '全長');
    expect(labels(renamed)).toEqual(['場所', 'ＩＤ', '全長']);
    expect(['所在地', '長さ'].map((name) => exportedName(renamed, name))).toEqual([
      '所在地',
      '全長',
    ]);
  });

  test('a name that is empty, or taken in another width or in files, is refused', () => {
    expect(() => withAttribute(category, '　')).toThrow('1 to 100 characters');
    expect(() => withAttribute(category, 'id')).toThrow('belongs to ＩＤ');
    const renamed = withLabel(category, '所在地', '場所');
    expect(() => withAttribute(renamed, '所在地')).toThrow('belongs to 場所');
  });

  test('one from a _dist file cannot be merged into an added one', () => {
    const added = withAttribute(category, '長さ');
    const heirs = (nth) => possibleHeirs(added, added.attributes[nth]).map(labelOf);
    expect([heirs(0), heirs(2)]).toEqual([['ＩＤ'], ['所在地', 'ＩＤ']]);
  });

  test('a merge keeps every value, even where the other attribute was rejected', async () => {
    const store = await bridges();
    const [town, year] = (await store.labels('Bridge', '1')).spans;
    await decide(store, 'Bridge', '1', { ...town, attribute: '完成年' }, 'rejected');
    await decide(store, 'Bridge', '1', { ...year, attribute: '所在地' }, 'rejected');
    await store.db.finished.put({ category: 'Bridge', id: '1', attributes: ['完成年'] });
    await removeAttribute(store, 'Bridge', '完成年', '所在地');
    expect(await shown(store, 'Bridge', '1')).toEqual([
      '白波市|所在地 imported',
      '1901年|所在地 imported',
    ]);
    expect(await store.finished('Bridge', '1')).toEqual([]);
  });

  test('a label that was rejected stays rejected after a merge and a new import', async () => {
    const store = await bridges();
    await decide(store, 'Bridge', '1', (await store.labels('Bridge', '1')).spans[1], 'rejected');
    await removeAttribute(store, 'Bridge', '完成年', '所在地');
    await drop(store, bridgeCorpus([1, 3]));
    expect((await shown(store, 'Bridge', '1'))[1]).toBe('1901年|所在地 rejected');
    expect((await openCorpus(store, 'Bridge')).attributes).toEqual(['所在地']);
  });

  test('a deleted one takes its spans along, and does not hand them to a namesake', async () => {
    const store = await bridges();
    await edit(store, (old) => withAttribute(old, '長さ'));
    const span = { ...(await store.labels('Bridge', '1')).spans[0], attribute: '長さ' };
    await decide(store, 'Bridge', '2', span, 'accepted');
    await store.db.currentModels.put({ category: 'Bridge', modelId: 'm' });
    await store.putSuggestions('Bridge', 'm', '2', [{ ...span, confidence: 0.9 }]);
    await removeAttribute(store, 'Bridge', '長さ');
    const again = await edit(store, (old) => withAttribute(old, '長さ'));
    expect(labels(again)).toEqual(['所在地', '完成年', '長さ']);
    expect(await shown(store, 'Bridge', '2')).toEqual([]);
  });
});

describe('categories', () => {
  const asViaduct = (files) =>
    Object.fromEntries(
      Object.entries(files).map(([p, text]) => [p.replace('Bridge', 'Viaduct'), text]),
    );

  test('a new one cannot take a name that is in use or unfit for a file', async () => {
    const store = await bridges();
    await expect(createCategory(store, 'bridge')).rejects.toThrow('belongs to Bridge');
    await expect(createCategory(store, '../x')).rejects.toThrow('names its files');
    expect(await createCategory(store, '漫画家')).toBe('漫画家');
  });

  test('a merge moves pages, labels, decisions and done marks', async () => {
    const store = await bridges();
    await drop(store, asViaduct(bridgeCorpus([2, 3])));
    await decide(store, 'Viaduct', '3', (await store.labels('Viaduct', '3')).spans[0], 'rejected');
    await store.db.finished.put({ category: 'Viaduct', id: '3', attributes: ['所在地'] });
    await mergeCategories(store, 'Viaduct', 'Bridge', control);

    expect((await store.categories()).map(labelOf)).toEqual(['Bridge']);
    expect((await store.summaries('Bridge')).map(({ role }) => role)).toEqual(
      Array(3).fill('labelled'),
    );
    expect(await shown(store, 'Bridge', '3')).toEqual([
      '若草市|所在地 rejected',
      '1903年|完成年 imported',
    ]);
    expect(await store.finishedIds('Bridge')).toEqual(['3']);
    expect((await (await openCorpus(store, 'Bridge')).page('3')).text.source).toBe(bridge(3).plain);
  });

  test('a result set on show stays on show in a category that has no model', async () => {
    const store = await bridges();
    await createCategory(store, '橋');
    const [town] = (await store.labels('Bridge', '1')).spans;
    await store.putSuggestions('Bridge', 'r', '2', [{ ...town, confidence: 1 }]);
    await store.db.shownResults.put({ category: 'Bridge', resultId: 'r' });
    await mergeCategories(store, 'Bridge', '橋', control);
    expect(await store.shownSuggestions('橋', '2')).toEqual([{ ...town, confidence: 1 }]);
  });

  test('a merge is refused if an attribute went different ways in the two', async () => {
    const store = await bridges();
    await drop(store, asViaduct(bridgeCorpus([3])));
    for (const [name, heir] of [
      ['Bridge', '所在地'],
      ['Viaduct', '完成年'],
    ]) {
      await editCategory(store, name, (old) => withAttribute(old, '長さ'));
      await removeAttribute(store, name, '長さ', heir);
    }
    await expect(mergeCategories(store, 'Viaduct', 'Bridge', control)).rejects.toThrow('長さ');
  });

  test('a merge is refused while two attributes would go by one name', async () => {
    const store = await bridges();
    await createCategory(store, '橋');
    await editCategory(store, '橋', (old) => withAttribute(old, '場所'));
    await edit(store, (old) => withLabel(old, '所在地', '場所'));
    await expect(mergeCategories(store, '橋', 'Bridge', control)).rejects.toThrow('Rename one');
    await edit(store, (old) => withLabel(old, '所在地', '位置'));
    await mergeCategories(store, '橋', 'Bridge', control);
    expect(labels(await store.category('Bridge'))).toEqual(['位置', '完成年', '場所']);
  });

  test('labelled pages are not merged with attributes that their labels never covered', async () => {
    const store = await bridges();
    const files = asViaduct(bridgeCorpus([3]));
    const dist = 'annotation/Viaduct_dist.json';
    await drop(store, { ...files, [dist]: files[dist].replace('完成年', '開通年') });
    await expect(mergeCategories(store, 'Viaduct', 'Bridge', control)).rejects.toThrow(
      /cover .+年/,
    );
  });

  test('a merge that would have to choose between two texts changes nothing', async () => {
    const store = await bridges();
    await drop(store, { ...asViaduct(bridgeCorpus([3])), 'plain/Viaduct/2.txt': '別の版' });
    await expect(mergeCategories(store, 'Viaduct', 'Bridge', control)).rejects.toThrow('page 2');
    expect(await store.summaries('Bridge')).toHaveLength(2);
    expect(await store.summaries('Viaduct')).toHaveLength(2);
  });
});
