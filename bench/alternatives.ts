// The tagger beside a span-classification head and machine reading, on a part of the labelled pages.
// No method gets hashed features, and each is scored at its best threshold, so only the head differs.
import { parseArgs } from 'node:util';
import type { Page } from '../src/corpus/page.ts';
import type { Suggestion } from '../src/corpus/span.ts';
import { suggest, uncalibrated } from '../src/extract/calibration.ts';
import { fit } from '../src/extract/fit.ts';
import { preparePage } from '../src/extract/prepare.ts';
import { DEFAULT_RECIPE, DROPOUT, scheduleFor } from '../src/extract/recipe.ts';
import { scorePages, type PageResult } from '../src/extract/score.ts';
import { firstLinearHeads } from '../src/extract/student.ts';
import { tagPage } from '../src/extract/tagger.ts';
import { Trunk } from '../src/extract/trunk.ts';
import type { Corpus } from '../src/jobs/corpus.ts';
import { openEncoder } from '../src/jobs/open-encoder.ts';
import { openTagger } from '../src/jobs/predict.ts';
import { sizeOf, TrainingRun } from '../src/jobs/training/run.ts';
import { readTrainingSet } from '../src/jobs/training/set.ts';
import { openBase, trainModel } from '../src/jobs/training/train.ts';
import type { EncoderFiles } from '../src/model/encoder-files.ts';
import { headsOf } from '../src/model/heads.ts';
import { overlay, weightsInMemory } from '../src/model/weight-views.ts';
import { asked, asQuestions } from './alternatives/machine-reading.ts';
import { SpanHead } from './alternatives/span-head.ts';
import { benchControl, benchEncoder, benchHost, foldsOf, printRow } from './harness.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string', default: 'leads' },
    pages: { type: 'string', default: '100' },
  },
});
const host = benchHost();
const control = benchControl();
const encoder = (await benchEncoder('minilm:6', host)) as EncoderFiles;
const recipe = {
  ...DEFAULT_RECIPE,
  depth: 2,
  epochs: 8,
  learningRate: 3e-4,
  spelling: false,
  layout: false,
  calibrated: false,
};

type Predictor = (page: Page) => Promise<Suggestion[]>;

async function tagger(corpus: Corpus, epochs = recipe.epochs): Promise<Predictor> {
  const opened = await openTagger(
    await trainModel(corpus, { ...recipe, epochs, encoder }, host, control),
    host,
    control,
  );
  return (page) =>
    tagPage(
      { ...opened, calibration: uncalibrated(corpus.attributes.length, 0) },
      page,
      control.signal,
    );
}

async function reading(corpus: Corpus): Promise<Predictor> {
  // An epoch reads each page about six times.
  const answer = await tagger(await asQuestions(corpus), recipe.epochs / 2);
  return async (page) => {
    const found: Suggestion[] = [];
    for (const attribute of corpus.attributes) {
      found.push(...(await answer(asked(page, attribute))).map((span) => ({ ...span, attribute })));
    }
    return found;
  };
}

async function spans(corpus: Corpus): Promise<Predictor> {
  const { attributes } = corpus;
  const { bert, ...tokenizing } = await openEncoder(encoder, host);
  const set = await readTrainingSet(corpus, encoder, recipe, host, control);
  // The frozen layers read the pages to be scored along with the others.
  const reader = { ...tokenizing, method: { kind: 'crf', context: true } } as const;
  const scored = fold.pages.map(
    ({ page }) => [page.id, { page: preparePage(page, reader), answers: [] }] as const,
  );
  const all = { ...set, heldOut: new Map([...set.heldOut, ...scored]) };
  const base = await openBase(bert!, corpus.category, recipe, all, host, control);
  const run = new TrainingRun(attributes, recipe, all, base, control);
  const examples = run.examplesWithout([...set.split.validation, ...set.split.test]);
  const learner = new SpanHead(attributes.length);
  const weights = overlay(
    bert!.weights,
    weightsInMemory(firstLinearHeads(learner.columns, bert!.config.width)),
  );
  const plan = {
    bert: { ...bert!, weights },
    heads: headsOf(weights),
    frozen: base.frozen,
    dropout: DROPOUT,
  };
  const student = { learner, trunk: await Trunk.open(base.backend, plan, examples) };
  await fit(student, examples, scheduleFor(recipe, sizeOf(examples), bert!.config), {
    ...control,
    report() {},
  });
  return async ({ id }) =>
    suggest((await run.trials([id], student))[0].proposals, uncalibrated(attributes.length, 0));
}

const [fold] = await foldsOf(values.corpus, true);
const ids = (await fold.corpus.trainingIds()).slice(0, Number(values.pages));
const methods: Record<string, (corpus: Corpus) => Promise<Predictor>> = { tagger, spans, reading };
for (const name of positionals.length > 0 ? positionals : Object.keys(methods)) {
  const predict = await methods[name]({ ...fold.corpus, trainingIds: async () => ids });
  const found: Suggestion[][] = [];
  for (const { page } of fold.pages) found.push(await predict(page));
  const cuts = [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98].map(
    (threshold): PageResult[] =>
      fold.pages.map(({ answers }, index) => ({
        answers,
        predicted: found[index].filter(({ confidence }) => confidence >= threshold),
      })),
  );
  const best = cuts.reduce((a, b) => (scorePages(b).micro.f1 > scorePages(a).micro.f1 ? b : a));
  printRow(`${values.corpus} (dev), ${ids.length} pages | ${name}`, best);
}
