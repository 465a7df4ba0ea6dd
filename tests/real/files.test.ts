import { emptyStore } from '../support/test-store.ts';
import * as fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { listFiles, namedFile } from '../../src/cli/input.ts';
import { HtmlSource } from '../../src/corpus/html.ts';
import { Lines } from '../../src/corpus/offsets.ts';
import { readRecordFile } from '../../src/formats/record-reader.ts';
import { officialShape, scoreFiles } from '../../src/jobs/score.ts';
import { exported } from '../support/exported.ts';
import { realData } from '../support/real-data.ts';
import { importFiles, control, parseLines } from '../support/shinra-files.ts';

const GOLD = realData('airport/JP-5/annotation/Airport_dist.json');
const TOKENIZED_GOLD = realData('airport-tokenized/tohoku_bert/JP-5/Airport/Airport_dist.json');
const htmlOf = (id) =>
  new HtmlSource(readFileSync(realData(`airport/JP-5/html/Airport/${id}.html`), 'utf8'));

test('plain text derived from HTML equals the official files byte for byte', () => {
  const names = readdirSync(realData('airport/JP-5/plain/Airport'));
  expect(names).toHaveLength(5);
  for (const name of names) {
    const official = readFileSync(realData('airport/JP-5/plain/Airport', name));
    expect(Buffer.from(htmlOf(basename(name, '.txt')).text).equals(official), name).toBe(true);
  }
});

test('all 135 gold records map from text to HTML and back', async () => {
  const { records } = await readRecordFile(await namedFile(GOLD));
  expect(records).toHaveLength(135);
  const quoted = (lines, range) => ({ ...lines.positions(range), text: lines.slice(range) });
  for (const { pageId, textOffset, htmlOffset } of records) {
    const html = htmlOf(pageId);
    const text = new Lines(html.text);
    expect(quoted(html.lines, html.toHtml(text.indexes(textOffset)))).toEqual(htmlOffset);
    expect(quoted(text, html.toText(html.lines.indexes(htmlOffset)))).toEqual(textOffset);
  }
});

test.each(['organisers-sample', 'untidy'])(
  '%s scores as the official scorer does, to 1e-12',
  async (name) => {
    const expected = JSON.parse(
      readFileSync(realData(`scorer/${name}.expected.json`), 'utf8'),
      (_, value) => (typeof value === 'number' ? expect.closeTo(value, 12) : value),
    );
    const result = await namedFile(realData(`scorer/${name}.result.json`));
    expect(officialShape(await scoreFiles(await namedFile(GOLD), result))).toEqual(expected);
  },
);

test.each([
  ['City-html-only.json', 300],
  ['Lake-with-links.json', 340],
])('every record of %s is read', async (name, count) => {
  const { records, problems } = await readRecordFile(
    await namedFile(realData('other-systems', name)),
  );
  expect([records.length, problems]).toEqual([count, []]);
});

const cases = [
  [['airport'], 'Airport', 5, 1, 19, 4],
  [['airport-tokenized'], 'Airport', 5, 1, 19, 4],
  [['airport', 'airport-tokenized'], 'Airport', 5, 1, 19, 4],
  [['leads'], 'Lead', 320, 90, 27, 1],
  [['entities'], 'Entity', 426, 53, 8, 1],
].flatMap((row) =>
  ['in its folders', 'as loose files'].map((form) => [row[0], form, ...row.slice(1)]),
);

test.each(cases)(
  '%s loads whole %s, shuffled over several drops',
  async (folders, form, name, labelled, targets, attributes, orders) => {
    const found = await listFiles(folders.map((folder) => realData(folder)));
    const files =
      form === 'as loose files'
        ? found.map(({ path, blob }) => ({ path: basename(path), blob }))
        : found;
    const gold = parseLines(
      readFileSync(found.find(({ path }) => path.endsWith('_dist.json')).path, 'utf8'),
    );
    const distinct = new Set(
      gold.map((record) => JSON.stringify([record.page_id, record.attribute, record.text_offset])),
    );

    for (const shuffled of await fc.sample(
      fc.shuffledSubarray(files, { minLength: files.length }),
      {
        seed: 5,
        numRuns: orders,
      },
    )) {
      const store = emptyStore();
      const size = Math.ceil(files.length / 4);
      for (let first = 0; first < files.length; first += size) {
        const report = await importFiles(
          store,
          { files: shuffled.slice(first, first + size) },
          control,
        );
        expect(report.problems).toEqual([]);
      }
      const categories = await store.categories();
      expect(categories.map((category) => [category.name, category.attributes.length])).toEqual([
        [name, attributes],
      ]);
      const pages = await store.summaries(name);
      const count = (role) => pages.filter((page) => page.role === role).length;
      expect([count('labelled'), count('target')]).toEqual([labelled, targets]);
      expect(pages.reduce((sum, page) => sum + page.labels, 0)).toBe(distinct.size);
    }
  },
);

test('from HTML, tokens and text offsets alone, convert makes the official records', async () => {
  const store = emptyStore();
  const sources = (
    await listFiles([realData('airport/JP-5/html'), realData('airport-tokenized')])
  ).filter(({ path }) => !path.endsWith('.json'));
  const official = parseLines(readFileSync(TOKENIZED_GOLD, 'utf8'));
  const bare = official.map((record) => ({ ...record, html_offset: null, token_offset: null }));
  await importFiles(
    store,
    { files: [...sources, { path: 'Airport_dist.json', blob: new Blob([JSON.stringify(bare)]) }] },
    control,
  );
  const { files } = await exported(store, { category: 'Airport' });
  const text = files['annotation/Airport_dist.json'];
  expect(parseLines(text)).toHaveLength(129);
  expect(parseLines(text)).toEqual(expect.arrayContaining(official));
});
