import { expect, test } from 'vitest';
import { FileStore } from '../../../src/cli/file-store.ts';
import { checkResult } from '../../../src/jobs/check.ts';
import { officialShape, scoreFiles } from '../../../src/jobs/score.ts';
import {
  bridge,
  bridgeCorpus,
  control,
  drop,
  filesOf,
  jsonLines,
  readRecords,
} from '../../support/shinra-files.ts';

const [town, year] = bridge(2).records;
const score = (answers, result) =>
  scoreFiles(...filesOf({ a: jsonLines(answers), r: jsonLines(result) }));

test('intervals come from resampling pages, so a single page has none', async () => {
  const at = (offset) => ({ line_id: 0, offset });
  const record = (page_id) => ({
    page_id,
    attribute: '名',
    text_offset: { start: at(0), end: at(1) },
  });
  const intervals = async (answers, result) => {
    const [a, r] = [answers, result].map((ids) => jsonLines(ids.map(record)));
    return (await scoreFiles(...filesOf({ a, r }), { withIntervals: true })).intervals;
  };
  expect(await intervals(['1', '2'], ['1'])).toEqual({ text: { micro: [0, 1], macro: [0, 1] } });
  expect(await intervals(['1'], ['1'])).toEqual({});
});

async function check(records) {
  const store = new FileStore();
  await drop(store, bridgeCorpus([1], [2, 3]));
  return checkResult(store, 'Bridge', readRecords('r.json', jsonLines(records)).records, control);
}

test('scoring counts distinct offsets, and ignores quotes and what the answers lack', async () => {
  const misquoted = { ...town, page_id: 2, text_offset: { ...town.text_offset, text: '?' } };
  const result = [
    misquoted,
    misquoted,
    { ...year, attribute: '所在地' },
    { ...town, page_id: '9' },
    { ...town, attribute: '色' },
  ];
  const scores = await score([town, year], result);
  expect(scores).toMatchObject({ ignoredPages: 1, ignoredAttributes: ['色'], problems: [] });
  expect(officialShape(scores).text).toEqual({
    所在地: { precision: 0.5, recall: 1, F1: 2 / 3 },
    完成年: { precision: 0, recall: 0, F1: 0 },
    macro_ave: { precision: 0.25, recall: 0.5, F1: 1 / 3 },
    micro_ave: { precision: 0.5, recall: 0.5, F1: 0.5 },
  });
});

test('names are widened, and renamed in their own category only', async () => {
  const named = (ENE, ...names) => names.map((attribute) => ({ ...town, ENE, attribute }));
  const f1 = async (ene) =>
    (await score(named(ene, '地位職業', 'ＵＲＬ'), named(ene, '職業', 'URL'))).text.macro.f1;
  expect([await f1('1.1'), await f1('1.2')]).toEqual([1, 0.5]);
});

test('an empty result scores zero', async () => {
  expect((await score([town], [])).text.micro).toMatchObject({ f1: 0, support: 1 });
});

test('answers of two categories, or with no kind of offset in common, are refused', async () => {
  await expect(score([town, { ...year, ENE: '8.8' }], [town])).rejects.toThrow(
    'several categories',
  );
  await expect(
    score([{ ...town, html_offset: null }], [{ ...town, text_offset: null }]),
  ).rejects.toThrow('in common');
});

test('a good submission passes, with a note on the targets that it leaves out', async () => {
  expect(await check([town, year])).toMatchObject({
    problems: [],
    notes: [{ en: 'Target pages with no record: 1 (3).' }],
  });
});

test.each([
  [{ html_offset: null, text_offset: null }, 'neither text_offset nor html_offset'],
  [{ html_offset: null }, 'every record must'],
  [{ attribute: '色' }, 'no attribute “色”'],
  [{ ENE: '8.8' }, 'Its ENE is 8.8'],
  [{ page_id: '9' }, 'not among the pages'],
  [{ page_id: '3' }, 'but the page has “1903年”'],
  [{ text_offset: { ...year.text_offset, end: { line_id: 2, offset: 99 } } }, 'outside the page'],
  [{ html_offset: town.html_offset }, 'different places'],
])('check names the line of a record with %j', async (change, cause) => {
  const { problems } = await check([town, { ...year, ...change }]);
  expect(problems).toMatchObject([{ line: 2, cause: { en: expect.stringContaining(cause) } }]);
});
