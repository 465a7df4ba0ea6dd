import { UserError, type Message } from '../corpus/problem.ts';
import { f1Intervals } from '../extract/bootstrap.ts';
import { calibrate, suggest, uncalibrated, type Trial } from '../extract/calibration.ts';
import { Checkpoint } from '../extract/checkpoint.ts';
import { findWalls } from '../extract/crf-learner.ts';
import type { Example } from '../extract/examples.ts';
import { fit, type FitControl, type Student } from '../extract/fit.ts';
import { FrozenStates } from '../extract/frozen-states.ts';
import { DEFAULT_RECIPE, frozenLayers, scheduleFor, type Recipe } from '../extract/recipe.ts';
import { countPage, scoreCounts, type PageCounts } from '../extract/score.ts';
import { openStudent, type Base } from '../extract/student.ts';
import { propose } from '../extract/tagger.ts';
import { digest, weightsDigest } from '../model/digest.ts';
import type { EncoderFiles } from '../model/encoder-files.ts';
import type { Bert } from '../model/encoder.ts';
import { LITE, type Calibration } from '../model/manifest.ts';
import { packModel, type Model } from '../model/model-file.ts';
import { mix } from '../model/random.ts';
import { pause } from '../runtime/pause.ts';
import type { Corpus } from './corpus.ts';
import type { Host, JobControl } from './job.ts';
import { openEncoder } from './open-encoder.ts';
import { readTrainingSet, type TrainingSet } from './training-set.ts';

export interface TrainRequest extends Partial<Recipe> {
  /** `lite`, a name on the hub, or a folder's files. */
  readonly encoder: string | EncoderFiles;
}

interface Run {
  readonly attributes: readonly string[];
  readonly recipe: Recipe;
  readonly set: TrainingSet;
  readonly base?: Base;
  readonly control: JobControl;
}

const ENCODING = { en: 'Reading the pages with BERT', ja: 'BERT でページを読み取り中' };
const CROSS_VALIDATING = { en: 'Scoring on held-out pages', ja: '学習に使わないページで評価中' };
const TRAINING = { en: 'Training', ja: '学習中' };

/** Asking again for a run that was cut off resumes it. */
export async function trainModel(
  corpus: Corpus,
  { encoder, ...choices }: TrainRequest,
  host: Host,
  control: JobControl,
): Promise<Model> {
  const { category, ene, attributes } = corpus;
  const recipe = completeRecipe(choices, encoder === LITE);
  const files = await encoderFiles(encoder, host, control);
  const { bert, ...tokenizing } = await openEncoder(files, host);
  const reader = { ...tokenizing, method: { kind: recipe.method, context: recipe.context } };
  const isCheap = recipe.method === 'crf' && recipe.depth === 'heads';
  const set = await readTrainingSet(corpus, reader, isCheap, control);
  const base = bert && (await openBase(bert, category, recipe, set, host, control));
  const run = { attributes, recipe, set, base, control };
  const examples = [...set.examples.values()].flat();

  const foldTrials = await crossValidate(run);
  const checkpoint =
    bert && new Checkpoint(host.cache, await digest(category), await runDigest(run, bert));
  const student = await openStudent(examples, attributes.length, recipe, base);
  try {
    const { validation, test } = set.split;
    const validate = async (): Promise<number> => {
      const trials = await trialsOn(validation, student, run);
      return scoreCounts(countTrials(trials, calibrationFrom(trials, run)))[recipe.aim].f1;
    };
    await teach(
      student,
      examples,
      run,
      { checkpoint, validate: validation.length ? validate : undefined },
      TRAINING,
    );
    const calibration = calibrationFrom(
      [...foldTrials, ...(await trialsOn(validation, student, run))],
      run,
    );
    // The folds' pages tune the calibration, so they are scored without it.
    const counts = [
      ...countTrials(foldTrials, calibrationFrom([], run)),
      ...countTrials(await trialsOn(test, student, run), calibration),
    ];
    await checkpoint?.discard();
    return await packModel(
      {
        category,
        ene,
        attributes: [...attributes],
        encoder: { name: files?.name ?? LITE, revision: files?.revision },
        method:
          recipe.method === 'crf'
            ? {
                kind: 'crf',
                context: recipe.context,
                walls: findWalls(examples, attributes.length),
                calibration,
              }
            : { kind: 'reference' },
        depth: recipe.depth,
        trainedOn: { pages: set.examples.size, spans: set.spans },
        heldOut: counts.length
          ? {
              pages: counts.length,
              crossValidated: foldTrials.length > 0,
              scores: scoreCounts(counts),
              intervals: f1Intervals(counts),
            }
          : undefined,
      },
      new Map([...student.learner.save(), ...(student.trunk?.save() ?? [])]),
      files,
    );
  } finally {
    await student.trunk?.release();
  }
}

export function completeRecipe(choices: Partial<Recipe>, isLite: boolean): Recipe {
  const given = Object.entries(choices).filter(([, choice]) => choice !== undefined);
  const depth = choices.method === 'reference' ? 'full' : DEFAULT_RECIPE.depth;
  const recipe: Recipe = { ...DEFAULT_RECIPE, depth, ...Object.fromEntries(given) };
  if (isLite && (recipe.depth !== 'heads' || recipe.method === 'reference')) {
    throw new UserError({
      en: 'lite has no layers to fine-tune. Choose a BERT encoder.',
      ja: 'lite にはファインチューニングできる層がありません。BERT エンコーダーを選んでください。',
    });
  }
  return recipe;
}

/** Undefined for `lite`. */
export async function encoderFiles(
  encoder: TrainRequest['encoder'],
  host: Host,
  control: JobControl,
): Promise<EncoderFiles | undefined> {
  if (typeof encoder !== 'string') return encoder;
  return encoder === LITE ? undefined : host.encoder(encoder, undefined, control);
}

/** Runs the layers that will not be trained over every passage, once. */
async function openBase(
  bert: Bert,
  category: string,
  { depth }: Recipe,
  { examples, heldOut }: TrainingSet,
  host: Host,
  control: JobControl,
): Promise<Base> {
  const backend = await host.runtime();
  const layers = frozenLayers(depth, bert.config);
  if (layers === undefined) return { backend, bert };
  const states = new FrozenStates(host.cache, bert.config.width);
  const passages = [
    ...examples.values(),
    ...[...heldOut.values()].map(({ page }) => page.passages),
  ].flat();
  for await (const progress of states.compute(backend, bert, layers, category, passages)) {
    control.report({ stage: ENCODING, ...progress });
    await pause(control.signal);
  }
  return { backend, bert, frozen: { states, layers } };
}

async function crossValidate(run: Run): Promise<Trial[]> {
  const { examples, split } = run.set;
  const trials: Trial[] = [];
  for (const [index, fold] of split.folds.entries()) {
    const others = [...examples].flatMap(([id, ofPage]) => (fold.includes(id) ? [] : ofPage));
    const report: JobControl['report'] = ({ stage, done, total }) =>
      run.control.report({ stage, done: index + done / total, total: split.folds.length });
    const sibling = await openStudent(others, run.attributes.length, run.recipe, run.base);
    try {
      await teach(
        sibling,
        others,
        { ...run, control: { ...run.control, report } },
        {},
        CROSS_VALIDATING,
      );
      trials.push(...(await trialsOn(fold, sibling, run)));
    } finally {
      await sibling.trunk?.release();
    }
  }
  return trials;
}

function teach(
  student: Student,
  examples: readonly Example[],
  { recipe, base, control }: Run,
  hooks: Pick<FitControl, 'validate' | 'checkpoint'>,
  stage: Message,
): Promise<void> {
  const tokens = examples.reduce(
    (sum, { ids, gaps }) => sum + Math.max(ids.length, gaps.length),
    0,
  );
  const schedule = scheduleFor(recipe, tokens, base?.bert.config);
  return fit(student, examples, schedule, {
    ...hooks,
    signal: control.signal,
    report: (done, curve) => control.report({ stage, done, total: schedule.epochs, curve }),
  });
}

async function trialsOn(ids: readonly string[], student: Student, run: Run): Promise<Trial[]> {
  const proposer = { attributes: run.attributes, encoder: student.trunk, decoder: student.learner };
  const trials: Trial[] = [];
  for (const { page, answers } of ids.map((id) => run.set.heldOut.get(id)!)) {
    trials.push({ answers, proposals: await propose(proposer, page, run.control.signal) });
  }
  return trials;
}

function calibrationFrom(trials: readonly Trial[], { attributes, recipe }: Run): Calibration {
  if (recipe.method === 'reference') return uncalibrated(attributes.length, 0);
  if (!recipe.calibrated || trials.length === 0) return uncalibrated(attributes.length);
  return calibrate(trials, attributes, recipe.aim);
}

function countTrials(trials: readonly Trial[], calibration: Calibration): PageCounts[] {
  return trials.map(({ answers, proposals }) =>
    countPage({ answers, predicted: suggest(proposals, calibration) }),
  );
}

/** A checkpoint serves only a run with the same encoder, choices, pages and labels. */
async function runDigest({ attributes, recipe, set }: Run, bert: Bert): Promise<string> {
  const examples = [...set.examples.values()].flat();
  return digest(
    await weightsDigest(bert.weights),
    JSON.stringify([attributes, recipe, set.split, examples.map(({ labels }) => labels)]),
    ...examples.map(({ ids }) => ids),
    Int32Array.from(examples, ({ features }) => features.reduce(mix, 0)),
  );
}
