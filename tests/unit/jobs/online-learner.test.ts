import { beforeAll, describe, expect, test } from 'vitest';
import { nodeHost } from '../../../src/cli/host.ts';
import { openPage } from '../../../src/corpus/page.ts';
import { infoboxRows } from '../../../src/extract/infobox.ts';
import { withRowMapping } from '../../../src/jobs/infobox-survey.ts';
import { OnlineLearner } from '../../../src/jobs/learning/online-learner.ts';
import { openStartingModel } from '../../../src/jobs/learning/starting-model.ts';
import { predictPages } from '../../../src/jobs/predict.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { pagesAfter } from '../../../src/review/queue.ts';
import {
  markedCorpus,
  markedPage,
  memoryCache,
  quoted,
  towerArticles,
} from '../../support/marked-corpus.ts';
import { tinyBert } from '../../support/tiny-bert.ts';

const host = { ...nodeHost({}), cache: memoryCache() };
const control = { signal: new AbortController().signal, report() {} };
const towers = (...more) => ({
  name: 'Tower',
  attributes: [{ name: '所在地' }, { name: '完成年' }, ...more],
});
const DESIGNER = { name: '設計者', added: true };
const designed = (nth, name) =>
  `${towerArticles(1, 100 + nth)[0]}\n設計は[${name}|設計者]が担った。`;

async function known(start, marked, change = {}) {
  const { page, spans } = markedPage(marked, marked);
  const knowledge = { spans, rejected: [], complete: true, ...change };
  return { id: marked, page, knowledge, reading: await start.read(page, control.signal) };
}
const found = (learner, { page, reading }) => quoted(page, learner.suggest(reading));
const answers = ({ page, knowledge }) => quoted(page, knowledge.spans);

describe.each(['lite', 'BERT'])('learning on a %s model', (kind) => {
  const articles = towerArticles(12);
  let model, start;
  beforeAll(async () => {
    const encoder = kind === 'lite' ? 'lite' : tinyBert({ text: articles.join('') });
    model = await trainModel(markedCorpus(articles), { encoder }, host, control);
    start = await openStartingModel(model, host, control);
  });

  test('begins with the model’s own suggestions', async () => {
    const target = await known(start, towerArticles(1, 7)[0]);
    const { value } = await predictPages(model, [target.page], host, control).next();
    const close = value.suggestions.map((span) => ({
      ...span,
      confidence: expect.closeTo(span.confidence, 4),
    }));
    expect(close).toHaveLength(2);
    expect(start.suggest(target.reading)).toEqual(close);
    expect(new OnlineLearner(start, towers(DESIGNER)).suggest(target.reading)).toEqual(close);
  });

  test('picks up a new attribute that older pages leave unmarked, and keeps it when saved', async () => {
    const learner = new OnlineLearner(start, towers(DESIGNER));
    for (let nth = 0; nth < 12; nth++) {
      const unmarked = designed(nth, '山田').replace('[山田|設計者]', '山田');
      learner.remember(await known(start, unmarked, { unreviewed: ['設計者'] }));
    }
    for (const name of ['佐藤', '鈴木']) learner.learn([await known(start, designed(20, name))]);
    const target = await known(start, designed(21, '田中'));
    expect(found(learner, target)).toEqual(answers(target));
    const reordered = { name: 'Tower', attributes: towers(DESIGNER).attributes.toReversed() };
    expect(found(new OnlineLearner(start, reordered, learner.save()), target)).toEqual(
      answers(target),
    );
  });

  test('survives rehearsing a value that crosses a line, as none that it trained on did', async () => {
    const learner = new OnlineLearner(start, towers());
    learner.remember(await known(start, 'カサ塔\nこの塔は[タナ県\nハマ市|所在地]にある。'));
    learner.learn([await known(start, towerArticles(1, 3)[0])]);
    const target = await known(start, towerArticles(1, 7)[0]);
    expect(found(learner, target)).toEqual(answers(target));
  });

  test('suggests a merged attribute’s values as its heir’s', async () => {
    const merged = {
      name: 'Tower',
      attributes: [{ name: '所在地' }, { name: '完成年', mergedInto: '所在地' }],
    };
    const target = await known(start, towerArticles(1, 7)[0]);
    const expected = answers(target).map((answer) => answer.replace('完成年', '所在地'));
    expect(found(new OnlineLearner(start, merged), target)).toEqual(expected);
  });

  test('does not take every word for a value after values alone', async () => {
    const learner = new OnlineLearner(start, towers());
    for (const article of towerArticles(30, 3))
      learner.learn([await known(start, article, { complete: false })]);
    const target = await known(start, towerArticles(1, 7)[0]);
    expect(found(learner, target)).toEqual(answers(target));
  });
});

test('without a model, values teach nothing until a page has been reviewed', async () => {
  const start = await openStartingModel(undefined, host, control);
  const learner = new OnlineLearner(start, towers());
  const [first, ...others] = towerArticles(6);
  expect(learner.learn([await known(start, first, { complete: false })])).toBe(false);
  for (const article of others) learner.learn([await known(start, article)]);
  const target = await known(start, towerArticles(1, 7)[0]);
  expect(found(learner, target)).toEqual(answers(target));
  const strange = await known(start, 'カサ塔\nこの塔はタナ村にある。明治5年に完成した。');
  expect(learner.doubt(strange.reading)).toBeGreaterThan(learner.doubt(target.reading));
});

describe('an infobox row that the first finished pages lack', () => {
  const category = { name: 'Tower', attributes: [{ name: '旧称', headers: ['旧称'] }] };
  let start;
  beforeAll(async () => {
    start = await openStartingModel(undefined, host, control);
  });

  /** A finished page with no value. */
  async function boxed(seed, header, cell) {
    const prose = towerArticles(20, seed).map(
      (article) => markedPage('', article).page.text.source,
    );
    const box = `<table class="infobox"><tr><th>${header}</th><td>${cell}</td></tr></table>`;
    const page = openPage(String(seed), { html: `${box}\n<p>${prose.join('</p>\n<p>')}</p>` });
    const knowledge = { spans: [], rejected: [], complete: true };
    return { id: page.id, page, knowledge, reading: await start.read(page, control.signal) };
  }
  async function afterPagesWithoutIt() {
    const learner = new OnlineLearner(start, category);
    for (const seed of [1, 2, 3]) learner.learn([await boxed(seed, '場所', 'ハマ市')]);
    return learner;
  }

  test('goes on suggesting', async () => {
    const target = await boxed(9, '旧称', 'アサ塔、ナラの塔');
    expect(found(await afterPagesWithoutIt(), target)).toEqual(['アサ塔|旧称', 'ナラの塔|旧称']);
  });

  test('stops once people have left its value out, and stays so when saved', async () => {
    const learner = await afterPagesWithoutIt();
    learner.learn([await boxed(4, '旧称', 'カラ塔')]);
    const saved = new OnlineLearner(start, category, learner.save());
    expect(found(saved, await boxed(9, '旧称', 'アサ塔'))).toEqual([]);
  });
});

test('an infobox cell gives its lines and items, without notes and remarks', () => {
  const page = openPage('1', {
    html: `<table class="infobox"><tr><th colspan="2">題</th></tr>
<tr><th>生\u3000誕<sup>[1]</sup></th><td><a>1961年</a>3月2日（60歳）<br>北国<sup>[2]</sup></td></tr>
<tr><td><b>代表作：</b></td><td><ul><li>海</li><li>山、川</li><li>『空、雲』『星』他</li></ul></td></tr>
<tr><th>面積</th><td>1,200 m<sup>2</sup></td></tr><tr><th>賞</th><td>-</td></tr></table>
<table><tr><th>年</th><td>2000</td></tr></table>`,
  });
  const rows = infoboxRows(page).map(({ header, values }) => [
    header,
    ...values.map((value) => page.text.slice(value)),
  ]);
  expect(rows).toEqual([
    ['生誕', '1961年3月2日', '北国'],
    ['代表作', '海', '山', '川', '空、雲', '星'],
    ['面積', '1,200 m2'],
  ]);
});

test('rows join the attribute of their name, or make it, or leave it', () => {
  const category = { name: 'Tower', attributes: [{ name: '所在地', headers: ['場所', '国'] }] };
  const mapping = new Map([
    ['場所', undefined],
    ['住所', ' 所在地'],
    ['竣工', '完成年'],
    ['完成', '完成年'],
  ]);
  expect(withRowMapping(category, mapping).attributes).toEqual([
    { name: '所在地', headers: ['国', '住所'] },
    { name: '完成年', added: true, headers: ['竣工', '完成'] },
  ]);
});

test('a row does not go to an added attribute that only used to have its name', () => {
  const attributes = [
    { name: '高さ', label: '標高', added: true },
    { name: '高さ 2', label: '高さ', added: true, headers: ['塔高'] },
  ];
  const mapped = withRowMapping({ name: 'Tower', attributes }, new Map([['塔高', '高さ']]));
  expect(mapped.attributes).toEqual(attributes);
});

test.each([
  ['a target leads to targets, round the end', undefined, '5', ['6', '2']],
  ['a labelled page leads to labelled pages first', undefined, '1', ['4', '2', '5', '6']],
  ['ranked pages come first, from a page outside them', ['6', '5'], '2', ['6', '5']],
  ['a page that has just been done keeps its place', ['6', '3', '5'], '3', ['5', '2', '6']],
])('%s', (_, ranked, afterId, expected) => {
  const pages = [...'123456'].map((id) => ({
    id,
    role: '14'.includes(id) ? 'labelled' : 'target',
  }));
  expect(pagesAfter({ pages, ranked, finished: new Set(['3']) }, afterId, 9)).toEqual(expected);
});
