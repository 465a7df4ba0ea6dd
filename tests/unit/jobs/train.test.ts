import * as ort from 'onnxruntime-node';
import { describe, expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { DEFAULT_RECIPE } from '../../../src/extract/recipe.ts';
import { openEncoder } from '../../../src/jobs/open-encoder.ts';
import { predictPages } from '../../../src/jobs/predict.ts';
import { estimateTraining } from '../../../src/jobs/training/estimate.ts';
import { planRecipe } from '../../../src/jobs/training/plan.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { openModel, unpackModel } from '../../../src/model/model-file.ts';
import { seededRandom, shuffled } from '../../../src/model/random.ts';
import { deleteCategory } from '../../../src/workers/tasks/categories.ts';
import losses from '../../fixtures/training-losses.json';
import {
  markedCorpus,
  markedPage,
  memoryCache,
  quoted,
  towerArticles,
} from '../../support/marked-corpus.ts';
import { tinyBert } from '../../support/tiny-bert.ts';
import { runSteps, TINY_STEPS } from '../../support/training-steps.ts';

const runtime = { name: 'native', threads: 2, precision: 'int8', ort };
const newHost = () => ({ cache: memoryCache(), memoryBytes: 16e9, runtime: async () => runtime });
const control = { signal: new AbortController().signal, report() {} };
const encoder = tinyBert({ text: towerArticles(1)[0] });
const [few, many] = [12, 60].map((count) => markedCorpus(towerArticles(count)));
const ENCODER_ALONE = { spelling: false, layout: false };
const unseen = markedPage('x', towerArticles(1, 99)[0]);

const train = (corpus, request, host = newHost(), somehow = control) =>
  trainModel(corpus, request, host, somehow);

async function predict(model, page) {
  for await (const { suggestions } of predictPages(
    await openModel(model.file),
    [page],
    newHost(),
    control,
  )) {
    return suggestions;
  }
}

async function tensorsOf(model) {
  const { weights } = await unpackModel(model);
  const names = [...weights.shapes.keys()].filter(
    (name) => !/^(encoder\/|checksum|held-out)/.test(name),
  );
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, (await weights.read(name)).data])),
  );
}

test.each([
  ['lite', few, { encoder: 'lite' }],
  ['heads on BERT', few, { encoder, depth: 'heads' }],
  ['the top layer', many, { encoder, depth: 1, epochs: 6, ...ENCODER_ALONE, learningRate: 3e-3 }],
  [
    'all of BERT',
    many,
    { encoder, depth: 'full', epochs: 6, ...ENCODER_ALONE, learningRate: 3e-3 },
  ],
  ['a blend of the top layer and the features', many, { encoder, depth: 1, epochs: 2 }],
  ['the first layer alone', few, { encoder, layers: 1 }],
  ['the reference method', many, { encoder, method: 'reference', epochs: 20, learningRate: 5e-3 }],
])('training %s finds the values of an unseen page', async (_, corpus, request) => {
  const model = await train(corpus, request);
  const suggestions = await predict(model, unseen.page);
  expect(quoted(unseen.page, suggestions)).toEqual(quoted(unseen.page, unseen.spans));
  for (const { confidence } of suggestions) expect(confidence > 0.3 && confidence <= 1).toBe(true);
  expect(model.manifest.heldOut.scores.micro.f1).toBeGreaterThan(0.8);
});

test.each([['lite'], [encoder]])(
  'no value of a very long line or page is dropped',
  async (chosen) => {
    const sentences = towerArticles(150, 7).map((article) => article.split('\n')[1]);
    const { page, spans } = markedPage('x', `塔\n${sentences.join('')}\n${sentences.join('\n')}`);
    const suggestions = await predict(await train(many, { encoder: chosen, depth: 'heads' }), page);
    expect(quoted(page, suggestions)).toEqual(quoted(page, spans));
  },
);

test('a page with no words gets no suggestions', async () => {
  expect(await predict(await train(few, { encoder }), openPage('x', { plain: ' \n' }))).toEqual([]);
});

test('what nobody reviewed is not learned as no value', async () => {
  // Most pages have a decision on one attribute only.
  const partly = (known, id) =>
    id < 4 ? known : { ...known, spans: known.spans.slice(0, 1), complete: false };
  const model = await train(markedCorpus(towerArticles(60), partly), { encoder: 'lite' });
  expect(quoted(unseen.page, await predict(model, unseen.page))).toEqual(
    quoted(unseen.page, unseen.spans),
  );
  expect(model.manifest.heldOut.pages).toBe(4);
});

test('decisions alone are refused, since nothing in them is known to be no value', async () => {
  const corpus = markedCorpus(towerArticles(12), (known) => ({ ...known, complete: false }));
  await expect(train(corpus, { encoder: 'lite' })).rejects.toThrow(/Corrections alone/);
});

test('labels outside the article are not counted, and alone they are refused', async () => {
  const outside = '[東塔|名前]\n検索に移動\n高い塔。';
  const { manifest } = await train(markedCorpus([outside, '塔\n[西塔|名前]だ。']), {
    encoder: 'lite',
  });
  expect(manifest.trainedOn.spans).toBe(1);
  await expect(train(markedCorpus([outside]), { encoder: 'lite' })).rejects.toThrow(
    /outside its article/,
  );
});

test.each([0, 1])('the only page with a span is not held out (page %d)', async (at) => {
  const texts = ['塔\n何もない。', '塔\n何もない。'].with(at, '塔\n[西塔|名前]だ。');
  const { manifest } = await train(markedCorpus(texts), { encoder, depth: 'full', epochs: 1 });
  expect(manifest.trainedOn.spans).toBe(1);
});

test('scores come from pages that did not train the model', async () => {
  // Each page has two strange names, and only memory can tell which is the value.
  const random = seededRandom();
  const name = () =>
    String.fromCharCode(...Array.from({ length: 8 }, () => 0x30a1 + random() * 80));
  const texts = Array.from(
    { length: 30 },
    () => `塔\n${shuffled([`[${name()}|名前]`, name()], random).join('と')}`,
  );
  const corpus = markedCorpus(texts);
  const model = await train(corpus, { encoder: 'lite', calibrated: false, epochs: 30 });
  for (const { page, spans } of texts.slice(0, 8).map((text) => markedPage('0', text))) {
    const [surest] = (await predict(model, page)).sort((a, b) => b.confidence - a.confidence);
    expect(surest).toMatchObject(spans[0]);
  }
  expect(model.manifest.heldOut.scores.micro.f1).toBeLessThan(0.8);
});

describe('fine-tuning', () => {
  const request = { encoder, depth: 'full', epochs: 3, seed: 5 };

  test('has the losses of PyTorch from the same weights and batches', async () => {
    const { bert } = await openEncoder(tinyBert(), newHost());
    const exact = { ...runtime, precision: 'fp32' };
    const ours = (await runSteps(exact, bert, TINY_STEPS)).losses;
    losses.forEach((loss, step) => expect(ours[step]).toBeCloseTo(loss, 4));
    const accumulated = (await runSteps(exact, bert, TINY_STEPS, 2)).losses;
    losses.forEach((loss, step) => expect(accumulated[step]).toBeCloseTo(loss, 4));
  });

  test('repeats exactly with one seed, and differs with another', async () => {
    const first = await tensorsOf(await train(many, request));
    expect(await tensorsOf(await train(many, request))).toEqual(first);
    expect(await tensorsOf(await train(many, { ...request, seed: 6 }))).not.toEqual(first);
  });

  test('resumes after a cancel, and ends as an unbroken run does', async () => {
    const [host, controller, epochs] = [newHost(), new AbortController(), []];
    const cancelMidway = ({ curve, done }) => curve && done > 1.3 && controller.abort();
    await expect(
      train(many, request, host, { signal: controller.signal, report: cancelMidway }),
    ).rejects.toThrow(/abort/);
    const resumed = await train(many, request, host, {
      ...control,
      report: ({ curve, done }) => curve && epochs.push(done),
    });
    expect(epochs[0]).toBeGreaterThan(1.3);
    expect(await tensorsOf(resumed)).toEqual(await tensorsOf(await train(many, request)));
    expect([...host.cache.blobs.keys()]).toEqual([]);
  });

  test('keeps its checkpoint until the model is stored', async () => {
    const [host, controller] = [newHost(), new AbortController()];
    const report = ({ curve }) => curve && controller.abort();
    await expect(train(many, request, host, { signal: controller.signal, report })).rejects.toThrow(
      /abort/,
    );
    const diskFull = () => Promise.reject(new Error('Disk full'));
    await expect(trainModel(many, request, host, control, diskFull)).rejects.toThrow('Disk full');
    expect(host.cache.blobs.size).toBe(1);
  });

  test('leaves no checkpoint once its category is deleted', async () => {
    const [host, controller] = [newHost(), new AbortController()];
    const report = ({ curve }) => curve && controller.abort();
    await train(many, request, host, { signal: controller.signal, report }).catch(() => {});
    const store = { deleteCategory: async () => {} };
    await deleteCategory('Another', { store, host });
    expect(host.cache.blobs.size).toBe(1);
    await deleteCategory(many.category, { store, host });
    expect(host.cache.blobs.size).toBe(0);
  });

  test('names the checkpoint of a run over as many lines as a large category has', async () => {
    const [host, controller] = [newHost(), new AbortController()];
    const long = markedCorpus(Array(3).fill(`[塔|名]${'\n塔'.repeat(50_000)}`));
    const report = ({ curve }) => curve && controller.abort();
    await expect(
      train(long, { ...request, method: 'reference' }, host, { signal: controller.signal, report }),
    ).rejects.toThrow(/abort/);
    expect(host.cache.blobs.size).toBe(1);
  });

  test('stops early and keeps the best epoch', async () => {
    let curve;
    // A rate this high wrecks the encoder soon after the warm-up has raised it.
    const wild = { ...request, epochs: 60, ...ENCODER_ALONE, learningRate: 0.3 };
    const model = await train(many, wild, newHost(), {
      ...control,
      report: (progress) => (curve = progress.curve),
    });
    const scores = curve.flatMap(({ f1 }) => f1 ?? []);
    expect(scores.length).toBeLessThan(60);
    expect(model.manifest.heldOut.scores.micro.f1).toBeGreaterThan(scores.at(-1));
  });
});

test('heads retrain on cached vectors, without the encoder', async () => {
  const host = newHost();
  const stagesOf = async () => {
    const stages = new Set();
    await train(few, { encoder }, host, {
      ...control,
      report: ({ stage }) => stages.add(stage.en),
    });
    return [...stages];
  };
  expect(await stagesOf()).toContain('Reading the pages with BERT');
  expect(await stagesOf()).not.toContain('Reading the pages with BERT');
});

describe('planning', () => {
  const base = { width: 768, layers: 12, heads: 12 };
  const large = markedCorpus(towerArticles(1000).map((article) => article.repeat(25)));
  const depthFor = async (corpus, host) =>
    (await planRecipe(corpus, {}, base, { ...newHost(), ...host })).depth;

  test('fine-tunes only where there are pages, time and memory for it', async () => {
    expect(await depthFor(few)).toBe('heads');
    expect(await depthFor(many)).toBe('full');
    expect(await depthFor(many, { memoryBytes: 4e9 })).toBe(2);
    expect(await depthFor(large)).toBe('heads');
    expect(await depthFor(large, { runtime: async () => ({ ...runtime, threads: 32 }) })).toBe(
      'full',
    );
  });

  test('refuses what cannot run, and says why', async () => {
    const small = { ...newHost(), memoryBytes: 2e9 };
    await expect(planRecipe(many, { depth: 'full' }, base, small)).rejects.toThrow(/GB of memory/);
    await expect(train(few, { encoder: 'lite', depth: 2 })).rejects.toThrow(/no layers/);
    await expect(train(markedCorpus(['塔\n何もない。']), { encoder: 'lite' })).rejects.toThrow(
      /no labelled page/,
    );
  });

  test('estimates more time and memory for more layers', async () => {
    const shape = { width: 128, layers: 12, heads: 2 };
    const options = [
      { shape, recipe: { ...DEFAULT_RECIPE, depth: 2 } },
      { shape, recipe: { ...DEFAULT_RECIPE, depth: 'full' } },
    ];
    const [shallow, deep] = await estimateTraining(many, options, newHost());
    expect(shallow.trainingSeconds).toBeGreaterThan(0);
    expect(deep.memoryBytes).toBeGreaterThan(shallow.memoryBytes);
    expect(deep.trainingSeconds).toBeGreaterThan(shallow.trainingSeconds);
  });
});
