import * as ort from 'onnxruntime-node';
import { expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '../../../src/extract/recipe.ts';
import { tagPage } from '../../../src/extract/tagger.ts';
import { openParts, openTagger } from '../../../src/jobs/predict.ts';
import { withFocus } from '../../../src/jobs/training/focus.ts';
import { sizeOf } from '../../../src/jobs/training/run.ts';
import { openReader, readTrainingSet } from '../../../src/jobs/training/set.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { openModel } from '../../../src/model/model-file.ts';
import {
  markedCorpus,
  markedPage,
  memoryCache,
  quoted,
  towerArticles,
} from '../../support/marked-corpus.ts';
import { control } from '../../support/shinra-files.ts';
import { tinyBert } from '../../support/tiny-bert.ts';

const runtime = { name: 'native', threads: 1, precision: 'fp32', ort };
const host = { cache: memoryCache(), memoryBytes: 16e9, runtime: async () => runtime };
const CHATTER = '\n客は多い。空は青い。今日も風が吹く。'.repeat(4);
const encoder = tinyBert({ text: towerArticles(1)[0] + CHATTER });
const chatty = (count, seed) => towerArticles(count, seed).map((article) => article + CHATTER);

/** The values that a model finds, and how many subwords its encoder read for that. */
async function read(model, page) {
  const tagger = await openTagger(await openModel(model.file), host, control);
  let subwords = 0;
  const run = (passages) => {
    for (const { ids } of passages) subwords += ids.length;
    return tagger.encoder.run(passages);
  };
  const suggestions = await tagPage({ ...tagger, encoder: { run } }, page, control.signal);
  return { suggestions, subwords };
}

test('the gate spares the encoder the sentences with nothing in them, and loses no value', async () => {
  const corpus = markedCorpus(chatty(30));
  const { page, spans } = markedPage('x', chatty(1, 99)[0]);
  const [gated, whole] = [
    await read(await trainModel(corpus, { encoder, epochs: 4 }, host, control), page),
    await read(await trainModel(corpus, { encoder, epochs: 4, gated: false }, host, control), page),
  ];
  expect(quoted(page, gated.suggestions)).toEqual(quoted(page, spans));
  expect(gated.subwords).toBeLessThan(whole.subwords / 2);
});

test('pages that are all alike do not teach the gate to drop a value in a new place', async () => {
  const model = await trainModel(markedCorpus(chatty(30)), { encoder, epochs: 4 }, host, control);
  const { page, spans } = markedPage(
    'x',
    'ハマラ塔\nこの塔は[サカナ市|所在地]にある。客は多い。空は青い。[1964年|完成年]に完成した。',
  );
  expect(model.manifest.method.gate).toBeDefined();
  expect(quoted(page, (await read(model, page)).suggestions)).toEqual(quoted(page, spans));
});

test('fine-tuning reads every labelled sentence, the likeliest others and little else', async () => {
  const text = (article) => `${article}${CHATTER.repeat(12)}\nこの塔はサナダ市にある。`;
  const corpus = markedCorpus(towerArticles(6).map(text));
  const recipe = { ...DEFAULT_RECIPE, depth: 1 };
  const whole = await readTrainingSet(corpus, encoder, recipe, host, control);
  const { examples } = (await withFocus(whole, corpus, encoder, recipe, host, control)).focus;
  const all = [...whole.examples].flatMap(([id, own]) =>
    whole.split.validation.includes(id) ? [] : own,
  );
  const labelledIds = (some) =>
    some
      .flatMap(({ ids, firstSubwords, labels }) =>
        labels.spans.map(({ attribute, start, end }) =>
          [attribute, ...firstSubwords.slice(start, end).map((at) => ids[at])].join(),
        ),
      )
      .sort();
  expect(labelledIds(examples)).toEqual(labelledIds(all));
  expect(labelledIds(examples)).toHaveLength(10);
  expect(sizeOf(examples)).toBeLessThan(sizeOf(all) / 2);

  const { tokenizer } = await openReader(encoder, recipe, host);
  const decoy = tokenizer.words('この塔はサナダ市にある。').flatMap(({ ids }) => ids);
  expect(examples.filter(({ ids }) => ids.join().includes(decoy.join()))).toHaveLength(5);
});

test('there is no gate without evidence, or where only the encoder sees the values', async () => {
  const gateOf = async (pages, choices) =>
    (
      await trainModel(
        markedCorpus(chatty(pages)),
        { encoder, epochs: 4, ...choices },
        host,
        control,
      )
    ).manifest.method.gate;
  expect(await gateOf(6)).toBeUndefined();
  expect(await gateOf(30, { spelling: false, layout: false, headsRate: 0.1 })).toBeUndefined();
});

test('a model of the first layers opens with those alone', async () => {
  const model = await trainModel(markedCorpus(chatty(4)), { encoder, layers: 1 }, host, control);
  expect((await openParts(await openModel(model.file), host, control)).bert.config.layers).toBe(1);
});
