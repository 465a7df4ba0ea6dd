import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { nodeHost } from '../../../src/cli/host.ts';
import { spanKey } from '../../../src/corpus/span.ts';
import { openCorpus } from '../../../src/jobs/stored-corpus.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { changeLearningSettings, summaryRows } from '../../../src/storage/learning-rows.ts';
import { readSuggesting, storeSuggestions, upToDateIds } from '../../../src/storage/suggesting.ts';
import { LearningSession } from '../../../src/workers/learning/session.ts';
import {
  markedCorpus,
  markedPage,
  memoryCache,
  quoted,
  towerArticles,
} from '../../support/marked-corpus.ts';
import { emptyStore } from '../../support/test-store.ts';

const host = { ...nodeHost({}), cache: memoryCache() };
const control = { signal: new AbortController().signal, report() {} };
const ATTRIBUTES = ['所在地', '完成年'];
const category = 'Tower';
const pages = towerArticles(8, 5).map((marked, id) => markedPage(String(id), marked));
let stop = async () => {};
afterEach(() => stop());

async function towerStore() {
  const store = emptyStore();
  await store.putCategory({
    name: category,
    attributes: ATTRIBUTES.map((name) => ({ name, added: true })),
  });
  await store.writePages(
    pages.map(({ page: { id, text } }) => ({
      category,
      id,
      sources: [{ kind: 'plain', text: text.source }],
      summary: {
        category,
        id,
        title: id,
        role: 'target',
        sources: ['plain'],
        labels: 0,
        setAside: 0,
      },
    })),
  );
  return store;
}

async function finish(store, id, { spans = pages[id].spans, attributes = ATTRIBUTES } = {}) {
  const decisions = spans.map((span) => ({
    key: spanKey(span),
    decision: { ...span, verdict: 'accepted', origin: 'added' },
  }));
  await store.writeDecisions(category, String(id), decisions);
  await store.db.finished.put({ category, id: String(id), attributes });
}

/** Gives a function that opens a page, and gives the suggestions that it shows. */
function startSession(store, modelId?) {
  const status = {};
  const report = (change) => Object.assign(status, change);
  const session = new LearningSession({
    store,
    host,
    category,
    modelId,
    report,
    isJobRunning: async () => false,
  });
  const controller = new AbortController();
  const running = session.run(controller.signal);
  stop = () => (controller.abort(), running);
  let turn = 0;
  return async (id, upcoming = [], passed = []) => {
    for (const open of passed) {
      session.look({ turn: ++turn, open, upcoming: [] });
      await setImmediate();
    }
    session.look({ turn: ++turn, open: String(id), upcoming });
    await vi.waitFor(
      () =>
        expect(status).toMatchObject({
          suggestedTurn: turn,
          learntTurn: turn,
          activity: undefined,
        }),
      { timeout: 30_000 },
    );
    const shown = await store.shownSuggestions(category, String(id));
    return shown && quoted(pages[id].page, shown);
  };
}
const answers = (id) => quoted(pages[id].page, pages[id].spans);
const revision = async (store, modelId?) =>
  (await summaryRows.get(store.db, category, modelId))?.revision;

test('finished pages alone train a model, and an attribute added since is masked and not scored', async () => {
  const store = await towerStore();
  for (let id = 0; id < 8; id++) {
    await finish(
      store,
      id,
      id < 4 ? { spans: pages[id].spans.slice(0, 1), attributes: ['所在地'] } : {},
    );
  }
  const corpus = await openCorpus(store, category);
  expect(await corpus.knowledge('0')).toMatchObject({ complete: true, unreviewed: ['完成年'] });
  const { manifest } = await trainModel(corpus, { encoder: 'lite' }, host, control);
  expect(manifest.heldOut.scores.attributes).toMatchObject([
    { attribute: '所在地', support: 8, f1: 1 },
    { attribute: '完成年', support: 4, f1: 1 },
  ]);
});

test('the next pages are refreshed first, and a new session goes on without learning again', async () => {
  const store = await towerStore();
  let open = startSession(store);
  expect(await open(0)).toBeUndefined();
  for (const id of [0, 1, 2]) {
    await finish(store, id);
    await open(id + 1, [String(id + 2)]);
  }
  expect(await upToDateIds(store, await readSuggesting(store, category))).toEqual(
    new Set(['3', '4']),
  );
  const learnt = await revision(store);
  await stop();
  open = startSession(store);
  expect(await open(7)).toEqual(answers(7));
  expect(await revision(store)).toBe(learnt);
});

test('fast changes of page queue no work for the pages passed, and mix up no suggestions', async () => {
  const store = await towerStore();
  const open = startSession(store);
  for (const id of [0, 1, 2]) await finish(store, id);
  await open(2);
  expect(await open(7, [], ['3', '4', '5', '6'])).toEqual(answers(7));
  const suggested = await upToDateIds(store, await readSuggesting(store, category));
  expect([...suggested].filter((id) => id > '2')).toEqual(['7']);
  expect(await open(4)).toEqual(answers(4));
});

test('a page that was marked done by mistake is unlearnt', async () => {
  const store = await towerStore();
  const open = startSession(store);
  await open(0);
  await finish(store, 0, { spans: [] });
  expect(await open(1)).toEqual([]);
  await store.db.finished.delete([category, '0']);
  await open(0);
  expect(await open(1)).toBeUndefined();
  expect(await revision(store)).toBeUndefined();
});

test('a saved model’s predictions and a shown result stay as they are, and show when chosen', async () => {
  const store = await towerStore();
  const model = await trainModel(
    markedCorpus(towerArticles(12)),
    { encoder: 'lite' },
    host,
    control,
  );
  const modelId = model.manifest.id;
  await store.putCurrentModel(category, model);
  const [first, second] = pages[1].spans.map((span) => [{ ...span, confidence: 0.5 }]);
  await store.putSuggestions(category, modelId, '1', first);
  await store.putSuggestions(category, 'result', '1', second);
  const open = startSession(store, modelId);
  expect(await open(1)).toEqual(answers(1).slice(0, 1));
  expect(await open(0)).toEqual(answers(0));
  await finish(store, 0);
  expect(await open(2)).toEqual(answers(2));
  expect(quoted(pages[2].page, await store.suggestions(category, modelId, '2'))).toEqual(
    answers(2),
  );
  expect(await open(1)).toEqual(answers(1));

  await changeLearningSettings(store.db, category, { isOn: false });
  expect(await open(1)).toEqual(answers(1).slice(0, 1));
  await changeLearningSettings(store.db, category, { isOn: true });
  await store.db.shownResults.put({ category, resultId: 'result' });
  expect(await open(1)).toEqual(answers(1).slice(1));
  expect((await store.currentModel(category)).manifest).toEqual(model.manifest);
});

test('nothing is stored for a category that has gone', async () => {
  const store = await towerStore();
  await summaryRows.put(store.db, category, { revision: 'a', pages: 1 });
  const before = await readSuggesting(store, category);
  await store.deleteCategory(category);
  expect(await storeSuggestions(store, before, '0', [])).toBe(false);
  await summaryRows.put(store.db, category, { revision: 'b', pages: 2 });
  expect([await store.db.derived.count(), await store.db.suggestions.count()]).toEqual([0, 0]);
});
