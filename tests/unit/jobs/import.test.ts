import { emptyStore } from '../../support/test-store.ts';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { choosePages, openCorpus } from '../../../src/jobs/stored-corpus.ts';
import {
  importFiles,
  bridge,
  bridgeCorpus,
  drop,
  filesOf,
  jsonLines,
  offsetOf,
  tokenize,
} from '../../support/shinra-files.ts';

const [one, two] = [1, 2].map(bridge);
const dist = (...records) => ({ 'Bridge_dist.json': jsonLines(records) });
const causes = ({ problems }) => problems.map(({ cause }) => cause.en);
const says = (words) => [expect.stringContaining(words)];
const names = async (store) => (await store.categories()).map(({ name }) => name);

async function values(store, id) {
  const corpus = await openCorpus(store, 'Bridge');
  const { text } = await corpus.page(id);
  return (await corpus.knowledge(id)).spans.map((span) => text.slice(text.indexes(span)));
}

async function decide(store, id, verdict) {
  const decision = {
    attribute: '所在地',
    start: { line: 1, offset: 6 },
    end: { line: 1, offset: 9 },
    verdict,
    origin: 'added',
  };
  await store.writeDecisions('Bridge', id, [{ key: spanKey(decision), decision }]);
}

test('a folder gives a schema in the file’s order, labelled pages and targets', async () => {
  const store = emptyStore();
  const report = await drop(store, {
    ...bridgeCorpus([1, 2], [10]),
    'README.md': 'x',
    '.DS_Store': 'x',
  });
  expect(report).toMatchObject({
    categories: [{ name: 'Bridge', newPages: 3, newLabels: 4 }],
    problems: [],
    ignored: ['README.md'],
  });
  expect(await store.category('Bridge')).toEqual({
    name: 'Bridge',
    ene: '9.9',
    attributes: [{ name: '所在地' }, { name: '完成年' }],
  });
  expect(await choosePages(store, 'Bridge', 'targets')).toMatchObject([
    { id: '10', title: '第10大橋', sources: ['html', 'plain'], htmlMaps: true },
  ]);
  expect(await values(store, '2')).toEqual(['𠮷浜市', '1902年']);
});

test('loose files in any order and any number of drops give the same pages', async () => {
  const three = bridge(3);
  const { files: tokens, vocabulary } = tokenize(one.plain, three.plain);
  const files = Object.entries({
    ...dist(...one.records, ...two.records),
    'a/1.txt': one.plain,
    '1.txt': tokens[0],
    '1.html': one.html,
    '2.html': two.html,
    '3.txt': tokens[1],
    'vocab.txt': vocabulary,
  });
  const order = fc.shuffledSubarray(files, { minLength: files.length });
  const law = fc.property(order, fc.integer({ min: 1, max: 4 }), async (shuffled, size) => {
    const store = emptyStore();
    for (let first = 0; first < files.length; first += size) {
      expect(
        causes(await drop(store, Object.fromEntries(shuffled.slice(first, first + size)))),
      ).toEqual([]);
    }
    expect(await names(store)).toEqual(['Bridge']);
    expect(await choosePages(store, 'Bridge', 'all')).toMatchObject([
      { id: '1', role: 'labelled', sources: ['html', 'plain', 'tokens'], labels: 2 },
      { id: '2', role: 'labelled', sources: ['html'], labels: 2 },
      { id: '3', role: 'target', sources: ['tokens'], title: '第3大橋' },
    ]);
  });
  await fc.assert(law, { seed: 4, numRuns: 60 });
});

test('the same files again, saved untidily, add nothing', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1]));
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const report = await drop(store, {
    'x/HTML/BRIDGE/1.HTML': windows(one.html),
    'x/PLAIN/BRIDGE/1.TXT': windows(one.plain),
    'x/Bridge_dist (1).json': windows(jsonLines([...one.records, ...one.records])),
    'x/Bridge_dist_for_view.json': JSON.stringify(one.records, null, 2),
    '__MACOSX/x/._Bridge_dist.json': 'x',
  });
  expect(report).toMatchObject({
    categories: [{ name: 'Bridge', newPages: 0, changedPages: 0, newLabels: 0 }],
    problems: [],
  });
});

test('with 99 good files and a bad one, 99 load and the bad one is named', async () => {
  const store = emptyStore();
  const pages = Array.from({ length: 99 }, (_, id) => [`plain/Bridge/${id}.txt`, bridge(id).plain]);
  const report = await drop(store, {
    ...Object.fromEntries(pages),
    'Bridge/tokens/99.txt': '0,0,1\n0,2,1',
  });
  expect(report.categories[0].newPages).toBe(99);
  expect(report.problems).toMatchObject([
    { file: 'Bridge/tokens/99.txt', line: 2, cause: { en: says('not a token')[0] } },
  ]);
});

test.each([
  ['JP-5.7z', '7z', 'Unpack it'],
  ['settings.json', '{"a":1}', 'no page_id'],
  ['plain/Bridge/1.txt', '', 'empty'],
  ['plain/Bridge/1.txt', Uint8Array.of(0xff, 0xfe, 0x4b, 0x6a), 'not UTF-8'],
  ['Bridge_dist.json', '\n', 'no records'],
  ['vocab.txt', '\n', 'empty'],
])('%s is refused with its cause, and leaves nothing behind', async (path, content, cause) => {
  const store = emptyStore();
  expect(causes(await drop(store, { [path]: content }))).toEqual(says(cause));
  expect(await names(store)).toEqual([]);
});

test('a cancelled import keeps whole pages, and the same import finishes it', async () => {
  const store = emptyStore();
  const contents = bridgeCorpus(Array.from({ length: 70 }, (_, id) => id));
  const cancel = new AbortController();
  const report = ({ done }) => done > 0 && cancel.abort(new Error('cancelled'));
  await expect(
    importFiles(store, { files: filesOf(contents) }, { signal: cancel.signal, report }),
  ).rejects.toThrow('cancelled');
  const kept = await store.summaries('Bridge');
  expect(kept.length).toBeLessThan(70);
  expect(new Set(kept.map(({ labels, sources }) => `${labels} ${sources}`))).toEqual(
    new Set(['2 html,plain']),
  );
  expect((await drop(store, contents)).categories[0].newPages).toBe(70 - kept.length);
});

describe('labels', () => {
  const moved = {
    ...one.records[0],
    text_offset: { ...offsetOf(one.plain, '波市に'), text: one.town },
  };

  test('one whose quote is elsewhere is kept aside with its line, and not moved', async () => {
    const store = emptyStore();
    const report = await drop(store, { ...dist(one.records[1], moved), '1.txt': one.plain });
    expect(report.problems).toMatchObject([
      {
        file: 'Bridge_dist.json',
        line: 2,
        cause: { en: says('“白波市”, but the page has “波市に”')[0] },
      },
    ]);
    expect(await values(store, '1')).toEqual(['1901年']);
    expect((await (await openCorpus(store, 'Bridge')).knowledge('1')).complete).toBe(false);
  });

  test('a page whose labels are all aside is no target and no training page, until its right text comes', async () => {
    const store = emptyStore();
    await drop(store, { ...dist(...one.records), '1.txt': `\n${one.plain}` });
    expect(await store.summary('Bridge', '1')).toMatchObject({
      role: 'labelled',
      labels: 0,
      setAside: 2,
    });
    expect(await (await openCorpus(store, 'Bridge')).trainingIds()).toEqual([]);
    await drop(store, { '1.txt': one.plain });
    expect(await values(store, '1')).toEqual(['白波市', '1901年']);
  });

  test('those with only HTML offsets wait for the HTML', async () => {
    const store = emptyStore();
    const records = one.records.map((record) => ({ ...record, text_offset: undefined }));
    expect(await drop(store, { ...dist(...records), '1.txt': one.plain })).toMatchObject({
      categories: [{ awaitedPages: 1 }],
      problems: [],
    });
    await drop(store, { '1.html': one.html });
    expect(await values(store, '1')).toEqual(['白波市', '1901年']);
  });

  test('one that tokens could not refute is checked again when the text comes', async () => {
    const store = emptyStore();
    const { files, vocabulary } = tokenize(one.plain);
    const guess = { ...one.records[0], text_offset: { ...offsetOf(one.plain, '🌉'), text: '🚂' } };
    await drop(store, {
      ...dist(guess, one.records[1]),
      '1.txt': files[0],
      'vocab.txt': vocabulary,
    });
    expect(await store.summary('Bridge', '1')).toMatchObject({ labels: 2 });
    expect(causes(await drop(store, { '1.txt': one.plain }))).toEqual(
      says('“🚂”, but the page has “🌉”'),
    );
    expect(await values(store, '1')).toEqual(['1901年']);
  });

  test('names in either width are one attribute, and __proto__ is a name like any other', async () => {
    const store = emptyStore();
    const named = ['IATA（コード）', 'ＩＡＴＡ(コード)', '__proto__'].map((attribute) => ({
      ...one.records[0],
      attribute,
    }));
    await drop(store, { ...dist(...named), '1.txt': one.plain });
    expect((await openCorpus(store, 'Bridge')).attributes).toEqual(['IATA（コード）', '__proto__']);
    expect(await values(store, '1')).toHaveLength(2);
  });

  test('those of another edition do not mix in', async () => {
    const report = await drop(
      emptyStore(),
      dist({ ...one.records[0], ENE: '8.8' }, ...two.records),
    );
    expect(report.problems).toMatchObject([{ line: 1, cause: { en: says('its ENE is 8.8')[0] } }]);
  });

  test('a correction survives a new import', async () => {
    const store = emptyStore();
    await drop(store, bridgeCorpus([1]));
    await decide(store, '1', 'rejected');
    await drop(store, bridgeCorpus([1, 2]));
    expect(await values(store, '1')).toEqual(['1901年']);
  });
});

describe('another snapshot of a page', () => {
  test.each([
    ['labels', bridgeCorpus([1])],
    ['labels that were placed through its HTML', { ...dist(...one.records), '1.html': one.html }],
    ['decisions', { 'html/Bridge/1.html': one.html }],
  ])('never replaces it under %s', async (under, first) => {
    const store = emptyStore();
    await drop(store, first);
    if (under === 'decisions') await decide(store, '1', 'accepted');
    expect(causes(await drop(store, { 'plain/Bridge/1.txt': `序\n${one.plain}` }))).toEqual(
      says('another snapshot'),
    );
    expect((await values(store, '1'))[0]).toBe('白波市');
  });

  test('replaces an untouched target, whose suggestions go', async () => {
    const store = emptyStore();
    await drop(store, { 'plain/Bridge/1.txt': one.plain, 'plain/Bridge/2.txt': two.plain });
    for (const id of ['1', '2']) await store.putSuggestions('Bridge', 'm', id, []);
    await drop(store, { 'plain/Bridge/1.txt': `序\n${one.plain}`, 'html/Bridge/2.html': two.html });
    expect(await store.predictedIds('Bridge', 'm')).toEqual(['2']);
  });

  test('as HTML gives no HTML offsets, and as tokens is not used', async () => {
    const store = emptyStore();
    const { files, vocabulary } = tokenize(`\n${one.plain}`);
    const report = await drop(store, {
      'plain/Bridge/1.txt': one.plain,
      '1.html': two.html,
      '1.txt': files[0],
      'vocab.txt': vocabulary,
    });
    expect(causes(report)).toEqual([
      ...says('tokens do not fit the page'),
      ...says('HTML does not give'),
    ]);
    expect(await store.summary('Bridge', '1')).toMatchObject({
      sources: ['html', 'plain'],
      htmlMaps: false,
    });
  });
});

test('tokens wait for their own vocabulary, which is then never replaced', async () => {
  const store = emptyStore();
  const { files, vocabulary } = tokenize(one.plain);
  const other = { 'vocab.txt': '[unused]\n'.repeat(99) };
  expect((await drop(store, { 'Bridge/tokens/1.txt': files[0] })).categories).toMatchObject([
    { name: 'Bridge', newPages: 0, awaitingVocabulary: 1 },
  ]);
  expect(causes(await drop(store, other))).toEqual(says('do not fit vocab.txt'));
  expect((await drop(store, { 'vocab.txt': vocabulary })).categories).toMatchObject([
    { newPages: 1, awaitingVocabulary: 0 },
  ]);
  expect(causes(await drop(store, other))).toEqual(says('already has another vocab.txt'));
  expect((await (await openCorpus(store, 'Bridge')).page('1')).text.source).toBe(
    one.plain.replace('🌉', '〓'),
  );
});

test('loose pages follow their labels, and never join the sample', async () => {
  const store = emptyStore();
  await drop(store, { 'plain/Sample/1.txt': one.plain }, { sample: true });
  await drop(store, { '1.txt': one.plain, '2.txt': two.plain }, { category: 'Sample' });
  expect(await names(store)).toEqual(['Sample', 'Unsorted']);
  await drop(store, { ...dist(...one.records), 'Tunnel_dist.json': jsonLines(two.records) });
  expect(await names(store)).toEqual(['Bridge', 'Sample', 'Tunnel']);
  expect(await store.summaries('Tunnel')).toMatchObject([{ id: '2', labels: 2 }]);
});

test('a tokens folder under any name joins the labels of its pages', async () => {
  const store = emptyStore();
  const { files, vocabulary } = tokenize(one.plain, two.plain);
  await drop(store, {
    ...dist(...one.records),
    'mine/tokens/1.txt': files[0],
    'mine/tokens/2.txt': files[1],
    'mine/vocab.txt': vocabulary,
  });
  expect(await names(store)).toEqual(['Bridge']);
  expect(await store.summaries('Bridge')).toMatchObject([{ labels: 2 }, { role: 'target' }]);
});
