import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { spanKey } from '../../../src/corpus/span.ts';
import { safeName } from '../../../src/formats/paths.ts';
import { openDumps } from '../../../src/jobs/dumps/find.ts';
import { glanceAt } from '../../../src/jobs/import/glance.ts';
import { runImport } from '../../../src/jobs/import/import.ts';
import { planImport } from '../../../src/jobs/import/plan.ts';
import { previewImport } from '../../../src/jobs/import/preview.ts';
import { choosePages, openCorpus } from '../../../src/jobs/stored-corpus.ts';
import { tar, tarGz, zip } from '../../support/archives.ts';
import {
  bridge,
  bridgeCorpus,
  control,
  drop,
  filesOf,
  jsonLines,
  offsetOf,
  tokenize,
} from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

const [one, two, three] = [1, 2, 3].map(bridge);
const causes = ({ problems }) => problems.map(({ cause }) => cause.en);
const under = (folder, contents) =>
  Object.fromEntries(Object.entries(contents).map(([path, text]) => [folder + path, text]));

/** Each category's page ids. */
async function pagesOf(store) {
  const pages = {};
  for (const { name } of await store.categories()) {
    pages[name] = (await choosePages(store, name, 'all')).map(({ id }) => id).join();
  }
  return pages;
}

async function contentsOf(store) {
  const pages = await choosePages(store, 'Bridge', 'all');
  const texts = pages.map(async ({ id }) => [
    await store.sources('Bridge', id),
    (await store.labels('Bridge', id))?.spans,
  ]);
  return [await store.categories(), pages, await Promise.all(texts)];
}

async function suggested(store, category, id) {
  const { text } = await (await openCorpus(store, category)).page(id);
  return (await store.shownSuggestions(category, id))?.map((span) =>
    text.slice(text.indexes(span)),
  );
}

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, nth) => orders(items.toSpliced(nth, 1)).map((rest) => [item, ...rest]));

describe('editions', () => {
  const ids = Array.from({ length: 12 }, (_, nth) => nth + 3);
  const corpus = bridgeCorpus([1, 2], ids);
  const part = (folder, cut) =>
    Object.fromEntries(
      Object.entries(corpus).flatMap(([path, text]) =>
        path.startsWith(folder) ? [[path.replace(cut, ''), text]] : [],
      ),
    );

  test.each([
    [
      '2019, zips in zips',
      async () => ({
        'JP-5 (1).zip': await zip({
          'annotation.zip': await zip(part('annotation', '')),
          'HTML/Bridge.zip': await zip(part('html', 'html/')),
          'PLAIN.zip': await zip(part('plain', 'plain/'), { zip64: true }),
        }),
      }),
    ],
    [
      '2020, with its labels last in a tar.gz',
      async () => ({
        'Facility.tar.gz': await tarGz(
          under('./Facility/', {
            ...part('plain', ''),
            ...part('html', ''),
            ...part('annotation', ''),
          }),
        ),
      }),
    ],
    [
      '2022, as JSON lines',
      async () => ({
        ...part('html', ''),
        ...part('plain', ''),
        'annotation/Bridge_dist.jsonl': corpus['annotation/Bridge_dist.json'],
      }),
    ],
  ])('%s gives what the plain folder gives, and nothing more a second time', async (_, make) => {
    const [plain, store, files] = [emptyStore(), emptyStore(), await make()];
    const expected = await drop(plain, corpus);
    expect(await drop(store, files)).toEqual(expected);
    expect(await contentsOf(store)).toEqual(await contentsOf(plain));
    expect((await drop(store, files)).categories).toMatchObject([
      { newPages: 0, changedPages: 0, newLabels: 0 },
    ]);
  });

  test('whole words with widened characters fit their text, and a second tokeniser is named once', async () => {
    const widen = (word) =>
      word.replace(/[!-~]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0));
    const words = [];
    const lines = one.plain.split('\n').map((line) => {
      let at = 0;
      const triples = (line.match(/[!-~]+|[^!-~]{1,2}/gu) ?? []).map(
        (word) =>
          `${words.push(widen(word).replaceAll(' ', '　')) - 1},${at},${(at += [...word].length)}`,
      );
      return triples.join(' ');
    });
    const other = tokenize(one.plain);
    const store = emptyStore();
    const report = await drop(store, {
      ...bridgeCorpus([1]),
      ...under('jumanpp/JP-5/Bridge/', {
        'tokens/1.txt': lines.join('\n'),
        'vocab.txt': words.join('\n'),
      }),
      ...under('tohoku_bert/JP-5/Bridge/', {
        'tokens/1.txt': other.files[0],
        'vocab.txt': other.vocabulary,
      }),
    });
    expect(report.problems).toMatchObject([{ file: 'tohoku_bert/JP-5/Bridge/vocab.txt' }]);
    expect(await store.summary('Bridge', '1')).toMatchObject({
      sources: ['html', 'plain', 'tokens'],
      labels: 2,
    });
  });

  test('a preview counts each category and writes nothing, and only the chosen are imported', async () => {
    const store = emptyStore();
    await drop(store, { 'plain/Tunnel/2.txt': two.plain });
    const files = filesOf({
      ...bridgeCorpus([1], [2]),
      'plain/Tunnel/2.txt': two.plain,
      'plain/Tunnel/3.txt': three.plain,
    });
    const plan = await planImport(store, { files }, control);
    expect((await previewImport(store, plan, control.signal)).categories).toMatchObject([
      { name: 'Bridge', pages: 2, newPages: 2, labelledPages: 1 },
      {
        name: 'Tunnel',
        pages: 2,
        newPages: 1,
        sourceBytes: Buffer.byteLength(two.plain + three.plain),
      },
    ]);
    await runImport(store, plan, { categories: ['Tunnel'] }, control);
    expect(await pagesOf(store)).toEqual({ Tunnel: '2,3' });
  });

  test('nothing is taken from a tar.gz whose checksum fails', async () => {
    const [store, bytes] = [emptyStore(), await tarGz(corpus)];
    bytes[bytes.length - 6] ^= 1;
    expect(causes(await drop(store, { 'a.tgz': bytes }))).toEqual([
      expect.stringContaining('damaged'),
    ]);
    expect(await pagesOf(store)).toEqual({});
  });

  test('a page past the size limit is refused unread, and odd names come back from safeName', async () => {
    const store = emptyStore();
    const files = [
      { path: 'html/Bridge/1.html', blob: { size: 33e6 } },
      ...filesOf({
        [`plain/${safeName('A/B')}/${safeName('x:1')}.txt`]: one.plain,
        'plain/Bridge/50%41.txt': one.plain,
      }),
    ];
    const report = await runImport(store, await planImport(store, { files }, control), {}, control);
    expect(causes(report)).toEqual([expect.stringContaining('larger than 32 MB')]);
    expect(await pagesOf(store)).toEqual({ 'A/B': 'x:1', Bridge: '50%41' });
  });
});

test('a glance at a page says what opening it would', async () => {
  const piece = fc.constantFrom(
    ...[
      '<p>',
      '</p>',
      '<a title="a>b">',
      '<!-- x\n-->',
      '<script>a<b&amp;</script>',
      '<br/>',
      '<',
      '>',
      '&',
    ],
    ...[
      '&amp;',
      '&#x20BB7;',
      '&nbsp',
      '𠮷',
      '\n',
      ' ',
      '<title>橋 - Wikipedia</title>',
      '橋'.repeat(599),
    ],
    ...[
      '<style>',
      '<textarea><b></textarea>',
      '<![CDATA[x]]>',
      '<?x?>',
      '<!DOCTYPE html>',
      "<a b='<'>",
      '</ x>',
      '<a b"c>',
    ],
  );
  const law = fc.property(fc.array(piece, { maxLength: 12 }), fc.nat(3), (pieces, variant) => {
    const html = pieces.join('');
    const own = openPage('1', { html }).text.source;
    const plain = [undefined, own, `${own}\n`, html.replace(/<[^>]*>/g, '')][variant];
    const page = openPage('1', { html, plain });
    expect(glanceAt('1', { html, plain })).toEqual(page.html && { title: page.title });
  });
  await fc.assert(law, { seed: 3, numRuns: 3000 });
});

describe('a result file', () => {
  const result = {
    'system.json': jsonLines([...two.records, { ...three.records[0], score: 0.25 }]),
  };

  test.each(
    orders([result, bridgeCorpus([1]), { '2.html': two.html, '3.txt': three.plain }]).map(
      (order) => [order],
    ),
  )('becomes suggestions and no labels, in any order of dropping (%#)', async (order) => {
    const store = emptyStore();
    for (const files of [...order, result]) expect(causes(await drop(store, files))).toEqual([]);
    expect(await pagesOf(store)).toEqual({ Bridge: '1,2,3' });
    expect(await suggested(store, 'Bridge', '2')).toEqual(['𠮷浜市', '1902年']);
    expect(await store.shownSuggestions('Bridge', '3')).toMatchObject([{ confidence: 0.25 }]);
    expect(await store.labelledIds('Bridge')).toEqual(['1']);
    expect(await store.db.results.toArray()).toMatchObject([
      { category: 'Bridge', name: 'system.json' },
    ]);
    expect((await store.category('Bridge')).attributes).toEqual([
      { name: '所在地' },
      { name: '完成年' },
    ]);
    expect(await store.shelf.awaitedIds()).toEqual([]);
  });

  test('with HTML offsets alone waits for the HTML, and stays out of another category', async () => {
    const store = emptyStore();
    await drop(store, bridgeCorpus([1]));
    const records = two.records.map((record) => ({ ...record, text_offset: undefined }));
    const foreign = three.records.map((record) => ({ ...record, ENE: '8.8' }));
    const report = await drop(store, {
      'a.json': jsonLines([...records, ...foreign]),
      '2.txt': two.plain,
      '3.txt': three.plain,
    });
    expect(report.results).toMatchObject([{ suggestions: 0, awaitedPages: 2 }]);
    await drop(store, { '2.html': two.html });
    expect(await suggested(store, 'Bridge', '2')).toEqual(['𠮷浜市', '1902年']);
    expect(await suggested(store, 'Bridge', '3')).toBeUndefined();
  });

  test('does not displace a model, names what does not fit, and may be a _dist file on request', async () => {
    const store = emptyStore();
    await drop(store, bridgeCorpus([1], [2]));
    await store.chooseModel('Bridge', 'model');
    const moved = {
      ...two.records[0],
      text_offset: { ...offsetOf(two.plain, '大橋'), text: '別' },
    };
    const files = { 'Other_dist.json': jsonLines([moved, two.records[1]]) };
    const report = await drop(store, files, { results: 'all', category: 'Bridge' });
    expect(report.problems).toMatchObject([
      { line: 1, cause: { en: expect.stringContaining('another snapshot') } },
    ]);
    expect(await store.suggestions('Bridge', report.results[0].sets[0].id, '2')).toHaveLength(1);
    expect(await suggested(store, 'Bridge', '2')).toBeUndefined();
    expect(await pagesOf(store)).toEqual({ Bridge: '1,2' });
  });
});

const attribute = (name, extraction_task = true) => ({
  name,
  description: `${name}のこと`,
  extraction_task,
});
const ene = {
  'ene.jsonl': jsonLines([
    { ENE_id: '9', name: { en: 'Structure' } },
    {
      ENE_id: '9.7',
      name: { en: 'Bridge', ja: '橋名' },
      attributes: ['全長', '完成年'].map((name) => attribute(name)),
    },
    {
      ENE_id: '9.8',
      name: { en: 'Tunnel' },
      attributes: [attribute('全長'), attribute('画像', false)],
    },
  ]),
};

describe('ENE definitions', () => {
  test.each(
    orders([ene, { 'html/Bridge/2.html': two.html }, bridgeCorpus([1])]).map((order) => [order]),
  )(
    'only describe the attributes of a _dist file, in any order of dropping (%#)',
    async (order) => {
      const store = emptyStore();
      for (const files of order) expect(causes(await drop(store, files))).toEqual([]);
      expect(await store.categories()).toEqual([
        {
          name: 'Bridge',
          ene: '9.9',
          attributes: [{ name: '所在地' }, { name: '完成年', description: '完成年のこと' }],
        },
      ]);
    },
  );

  test('supply a category that is picked, with the attributes that are extracted', async () => {
    const store = emptyStore();
    await drop(store, ene, { categories: ['Tunnel'] });
    expect(await store.categories()).toMatchObject([
      { name: 'Tunnel', ene: '9.8', attributes: [{ name: '全長', added: true }] },
    ]);
  });

  test('leave an attribute that people have used when a _dist file comes', async () => {
    const store = emptyStore();
    await drop(store, { ...ene, 'html/Bridge/2.html': two.html });
    const decision = {
      attribute: '全長',
      start: { line: 1, offset: 1 },
      end: { line: 1, offset: 2 },
      verdict: 'accepted',
    };
    await store.writeDecisions('Bridge', '2', [{ key: spanKey(decision), decision }]);
    await drop(store, bridgeCorpus([1]));
    expect((await store.category('Bridge')).attributes.map(({ name }) => name)).toEqual([
      '全長',
      '所在地',
      '完成年',
    ]);
  });
});

describe('the 2022 target list', () => {
  const entry = (page_id, ...ids) => ({
    page_id,
    title: 'x',
    ENEs: { 'AUTO.X': ids.map((ENE) => ({ prob: 1, ENE })) },
  });
  const list = { 'targets.jsonl': jsonLines([entry('2', '9.7', '9.8'), entry(3, '9.8')]) };
  const flat = { 'html/2.html': two.html, 'plain/2.txt': two.plain, 'html/3.html': three.html };

  test.each(orders([list, flat, ene, bridgeCorpus([1])]).map((order) => [order]))(
    'sends each flat page to all its categories, in any order of dropping (%#)',
    async (order) => {
      const store = emptyStore();
      for (const files of order) expect(causes(await drop(store, files))).toEqual([]);
      expect(await pagesOf(store)).toEqual({ Bridge: '1,2', Tunnel: '2,3' });
      expect(await store.sources('Tunnel', '2')).toEqual({ html: two.html, plain: two.plain });
    },
  );

  test('leaves a page where it has been marked done', async () => {
    const store = emptyStore();
    await drop(store, { ...bridgeCorpus([1]), ...flat });
    await store.db.finished.put({ category: 'Bridge', id: '3', attributes: [] });
    await drop(store, { ...list, ...ene });
    expect(await pagesOf(store)).toEqual({ Bridge: '1,2,3', Tunnel: '2,3' });
  });
});

test('an import keeps people’s edits, even those made after its preview', async () => {
  const store = emptyStore();
  await drop(store, { 'plain/Bridge/1.txt': one.plain });
  const plan = await planImport(
    store,
    { files: filesOf({ ...bridgeCorpus([1]), ...ene }) },
    control,
  );
  const edited = [
    { name: '場所', added: true, mergedInto: '所在地' },
    { name: '完成年', label: '竣工', description: '自分の説明' },
  ];
  const attributes = [{ name: '所在地', added: true, deleted: true }, ...edited];
  await store.putCategory({ name: 'Bridge', label: '橋', attributes });
  await runImport(store, plan, {}, control);
  expect(await store.category('Bridge')).toMatchObject({ label: '橋', ene: '9.9' });
  expect((await store.category('Bridge')).attributes).toEqual([{ name: '所在地' }, ...edited]);
});

test('a page is never replaced under its done mark, but gains its HTML', async () => {
  const store = emptyStore();
  await drop(store, { 'plain/Bridge/1.txt': one.plain });
  await store.db.finished.put({ category: 'Bridge', id: '1', attributes: [] });
  const report = await drop(store, {
    'plain/Bridge/1.txt': two.plain,
    'html/Bridge/1.html': one.html,
  });
  expect(causes(report)).toEqual([expect.stringContaining('another snapshot')]);
  expect(await store.sources('Bridge', '1')).toEqual({ html: one.html, plain: one.plain });
});

test('a page made from a dump is still known as one when it comes back as a file', async () => {
  const [first, second] = [emptyStore(), emptyStore()];
  const dump = { 'wiki.jsonl': jsonLines([{ id: 5, title: '青葉橋', text: '青葉市の橋。' }]) };
  await drop(first, dump, { dump: { category: 'Bridge', filter: {} } });
  const { html } = await first.sources('Bridge', '5');
  await drop(second, { 'html/Bridge/5.html': html, 'html/Bridge/1.html': one.html });
  expect((await choosePages(second, 'Bridge', 'all')).map(({ fromDump }) => fromDump)).toEqual([
    undefined,
    true,
  ]);
});

test('a bad first line costs a doccano file only that line', async () => {
  const store = emptyStore();
  const line = { id: 1, text: '青葉市の橋。', label: [[0, 3, '所在地']] };
  const report = await drop(store, { 'Bridge.jsonl': `// notes\n${jsonLines([line])}` });
  expect(report).toMatchObject({
    categories: [{ name: 'Bridge', newLabels: 1 }],
    problems: [{ line: 1 }],
  });
});

test('a doccano page with no value is among the labelled pages that training asks for', async () => {
  const store = emptyStore();
  const lines = [one, two].map(({ id, plain }) => ({
    id,
    text: plain,
    label: [],
    labelled: id === 1,
  }));
  await drop(store, { 'Bridge.jsonl': jsonLines(lines) }, { wanted: (_, labelled) => labelled });
  expect(await pagesOf(store)).toEqual({ Bridge: '1' });
});

test('a doccano file does not become labels of the sample that happens to be open', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1]), { sample: true });
  const line = { id: 2, text: two.plain, label: [[0, 4, '名前']] };
  await drop(store, { 'mine.jsonl': jsonLines([line]) }, { category: 'Bridge' });
  expect(await pagesOf(store)).toEqual({ Bridge: '1', mine: '2' });
});

test('pages that follow a large dump in a tar are not passed over in silence', async () => {
  const archive = await tar({
    '1.html': one.html,
    'wiki.xml': '<mediawiki>'.padEnd(64e6 + 1),
    '2.html': two.html,
    '3.html': three.html,
  });
  const plan = await planImport(emptyStore(), { files: filesOf({ 'all.tar': archive }) }, control);
  const met = [];
  for await (const { path } of openDumps(plan.dumps, (at) => met.push(`fault ${at}`)))
    met.push(path);
  expect(plan.survey.pages.map(({ id }) => id)).toEqual(['1']);
  expect(met).toEqual(['all.tar/wiki.xml', 'fault all.tar/2.html']);
});
