import { emptyStore } from '../../support/test-store.ts';
import { expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { withAttribute, withLabel, withoutAttribute } from '../../../src/jobs/edit-schema.ts';
import { planSubmission, writeSubmission } from '../../../src/jobs/submission.ts';
import { ExportStore } from '../../../src/storage/export-store.ts';
import { exported, textOf } from '../../support/exported.ts';
import {
  bridge,
  bridgeCorpus,
  control,
  drop,
  jsonLines,
  parseLines,
} from '../../support/shinra-files.ts';

const DIST = 'annotation/Bridge_dist.json';
const place = ({ line_id, offset }) => ({ line: line_id, offset });
const spansOf = (id) =>
  bridge(id).records.map(({ attribute, text_offset: { start, end } }) => ({
    attribute,
    start: place(start),
    end: place(end),
    confidence: 0.9,
  }));
const builder = { attribute: '建設者', start: { line: 2, offset: 0 }, end: { line: 2, offset: 4 } };
const flag = { page_id: '1', title: '第1大橋', attribute: '総称', ENE: '9.9' };
const values = (text) =>
  parseLines(text).map(
    (record) => `${record.page_id} ${record.attribute} ${record.text_offset?.text}`,
  );

/**
 * Page 1 is labelled, with its year rejected. 2 is done, 3 is done with no value, 4 is partly
 * reviewed, and 5 has only suggestions. 建設者 was added after page 1 was labelled.
 */
async function workbench() {
  const store = emptyStore();
  await drop(store, {
    ...bridgeCorpus([1], [2, 3, 4, 5]),
    [DIST]: jsonLines([...bridge(1).records, flag]),
  });
  const edit = async (change) => store.putCategory(change(await store.category('Bridge')));
  const decide = (id, verdict, span) =>
    store.writeDecisions('Bridge', id, [
      { key: spanKey(span), decision: { ...span, verdict, origin: 'added' } },
    ]);
  await edit((category) => withAttribute(category, '建設者'));
  await store.chooseModel('Bridge', 'm');
  for (const id of ['4', '5']) await store.putSuggestions('Bridge', 'm', id, spansOf(+id));
  await decide('1', 'rejected', spansOf(1)[1]);
  await decide('2', 'accepted', builder);
  await decide('4', 'accepted', spansOf(4)[0]);
  const attributes = ['所在地', '完成年', '総称', '建設者'];
  await store.db.finished.bulkPut(['2', '3'].map((id) => ({ category: 'Bridge', id, attributes })));
  const request = { category: 'Bridge', content: 'reviewed' };
  return {
    store,
    edit,
    convert: (choices) => exported(new ExportStore(store.db), choices),
    plan: () => planSubmission(new ExportStore(store.db), request, control),
    submit: () => textOf(writeSubmission(new ExportStore(store.db), request, control)),
  };
}

test('the corpus has corrections, finished pages and flags, and no unreviewed suggestion', async () => {
  const { files, plan, said } = await (await workbench()).convert();
  expect(values(files[DIST])).toEqual(['1 所在地 白波市', '1 総称 undefined', '2 建設者 A&B社']);
  expect(plan).toMatchObject({ pages: 5, labelledPages: 3, spans: 2, partlyReviewed: 1 });
  expect(said).toEqual([
    expect.stringMatching(/added later.*: 建設者/),
    expect.stringMatching(/read as targets: 1 \(3\)/),
  ]);
});

test('a partly reviewed page goes out only when asked for, with people’s spans alone', async () => {
  const { files } = await (await workbench()).convert({ partlyReviewed: true });
  expect(values(files[DIST]).slice(3)).toEqual(['4 所在地 紅葉市']);
});

test('IOB2 has the page with no value, and claims no O for an attribute added later', async () => {
  const { files } = await (await workbench()).convert({ format: 'iob2' });
  const rows = files['Bridge.iob2']
    .split('\n')
    .filter(Boolean)
    .map((row) => row.split('\t'));
  const tags = (id) => [...new Set(rows.filter((row) => row[1] === id).map((row) => row.at(-1)))];
  expect(rows[0].at(-1)).toBe('建設者');
  expect(['1', '2', '3', '4'].map(tags)).toEqual([['_'], ['O', 'B-建設者', 'I-建設者'], ['O'], []]);
});

test('JSON lines tell a page with no value from one that nobody has finished', async () => {
  const { files } = await (await workbench()).convert({ format: 'jsonl' });
  expect(
    parseLines(files['Bridge.jsonl']).map(({ label, labelled }) => [label.length, labelled]),
  ).toEqual([
    [1, true],
    [1, true],
    [0, true],
    [0, false],
    [0, false],
  ]);
});

test('the table has what the reviewer sees, under the names on the screen', async () => {
  const { edit, convert } = await workbench();
  await edit((category) => withLabel(category, '所在地', '場所'));
  expect(
    (await convert({ format: 'csv' })).files['Bridge.csv'].replaceAll('"', '').split('\r\n'),
  ).toEqual([
    '\ufeffpage_id,title,場所,完成年,総称,建設者',
    '1,第1大橋,白波市,,,',
    '2,第2大橋,,,,A&B社',
    '3,第3大橋,,,,',
    '4,第4大橋,紅葉市,1904年,,',
    '5,第5大橋,黒岩市,1905年,,',
    '',
  ]);
});

test('a submission counts a finished page as covered, and keeps the _dist file’s names', async () => {
  const { edit, plan, submit, convert } = await workbench();
  await edit((category) => withLabel(withLabel(category, '所在地', '場所'), '建設者', '施工者'));
  expect(values(await submit()).slice(0, 2)).toEqual(['2 施工者 A&B社', '4 所在地 紅葉市']);
  expect(await plan()).toMatchObject({
    predicted: 3,
    empty: 1,
    notPredicted: 0,
    warnings: [{ en: expect.stringMatching(/will ignore.*: 施工者/) }],
    notes: [
      { en: expect.stringContaining('場所 → 所在地') },
      { en: expect.stringContaining('(3)') },
    ],
  });
  expect(values((await convert()).files[DIST])).toEqual([
    '1 所在地 白波市',
    '1 総称 undefined',
    '2 施工者 A&B社',
  ]);
});

test('a merged attribute goes out as its heir', async () => {
  const { edit, submit, convert } = await workbench();
  await edit((category) =>
    withoutAttribute(withoutAttribute(category, '所在地', '完成年'), '総称', '完成年'),
  );
  expect(values(await submit()).slice(-2)).toEqual(['5 完成年 黒岩市', '5 完成年 1905年']);
  expect(values((await convert()).files[DIST]).slice(0, 2)).toEqual([
    '1 完成年 白波市',
    '1 完成年 undefined',
  ]);
});

test('a submission fails at a span that its check cannot place', async () => {
  const { store, submit } = await workbench();
  await store.putSuggestions('Bridge', 'm', '5', [
    { ...builder, end: builder.start, confidence: 1 },
  ]);
  await expect(submit()).rejects.toThrow('Correct the span of 建設者 on page 5');
});

test('pages from a dump are said not to fit the leaderboard', async () => {
  const { store, plan, convert } = await workbench();
  await store.db.pages.update(['Bridge', '5'], { fromDump: true });
  const warning = expect.stringMatching(/do not fit SHINRA’s leaderboard.*1 \(5\)/);
  expect((await plan()).warnings[0].en).toEqual(warning);
  expect((await convert()).said[0]).toEqual(warning);
});

test('no page id or category leads out of the folder, or onto another page’s file', async () => {
  const store = emptyStore();
  const category = '../..';
  const add = (id) => {
    const summary = {
      category,
      id,
      title: id,
      role: 'target',
      sources: ['plain'],
      labels: 0,
      setAside: 0,
    };
    return store.writePages([{ category, id, summary, sources: [{ kind: 'plain', text: '橋' }] }]);
  };
  await store.putCategory({ name: category, attributes: [] });
  for (const id of ['../../x', '/etc/x', 'C:\\x', '..']) await add(id);
  for (const format of ['shinra', 'jsonl', 'csv']) {
    const paths = Object.keys((await exported(store, { category, format })).files);
    expect(paths).toHaveLength(format === 'shinra' ? 4 : 1);
    for (const path of paths) expect(path).toMatch(/^(plain\/[^./\\][^/\\]*\/)?[^./\\][^/\\:]*$/);
  }
  await add('/etc/X');
  await expect(exported(store, { category })).rejects.toThrow('same file name');
});
