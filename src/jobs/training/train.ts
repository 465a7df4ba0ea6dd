import { f1Intervals } from '../../extract/bootstrap.ts';
import type { Trial } from '../../extract/calibration.ts';
import { Checkpoint, checkpointFolder } from '../../extract/checkpoint.ts';
import { findWalls } from '../../extract/crf-learner.ts';
import { FrozenStates } from '../../extract/frozen-states.ts';
import { fitGate } from '../../extract/gate.ts';
import { frozenLayers, isBlended, refits, type Recipe } from '../../extract/recipe.ts';
import { scoreCounts } from '../../extract/score.ts';
import type { Base } from '../../extract/student.ts';
import type { SafetensorsEntry } from '../../formats/safetensors.ts';
import { digest, weightsDigest } from '../../model/digest.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { firstLayers, type Bert } from '../../model/encoder.ts';
import { LITE, type Calibration, type Method } from '../../model/manifest.ts';
import { packModel, type Model } from '../../model/model-file.ts';
import { mix } from '../../model/random.ts';
import type { Tensor } from '../../model/weights.ts';
import { pause } from '../../runtime/pause.ts';
import type { Corpus } from '../corpus.ts';
import type { Host, JobControl } from '../job.ts';
import { openBert } from '../open-encoder.ts';
import { withFocus } from './focus.ts';
import { candidateEntries, scoreTrials, type ScoredPage } from './held-out.ts';
import { planRecipe } from './plan.ts';
import { sizeOf, tensorsOf, TrainingRun, type Graduate } from './run.ts';
import { readTrainingSet, type TrainingSet } from './set.ts';

export interface TrainRequest extends Partial<Recipe> {
  /** `lite`, a name on the hub, or a folder's files. */
  readonly encoder: string | EncoderFiles;
}

interface Outcome {
  readonly tensors: ReadonlyMap<string, Tensor>;
  /** The pages that did not train these tensors. */
  readonly leftOut: readonly string[];
  readonly calibration: Calibration;
  readonly gate?: number;
  readonly scored: readonly ScoredPage[];
}

/** A gate that costs more F1 than this on the validation pages is dropped. */
const MOST_F1_FOR_GATE = 0.005;

const ENCODING = { en: 'Reading the pages with BERT', ja: 'BERT でページを読み取り中' };
const CROSS_VALIDATING = { en: 'Scoring on held-out pages', ja: '学習に使わないページで評価中' };
const TRAINING = { en: 'Training', ja: '学習中' };
const REFITTING = { en: 'Training on all labelled pages', ja: 'すべてのラベル付きページで学習中' };

/** Asking again for a run that was cut off resumes it. Its checkpoint stays until `keep` has succeeded. */
export async function trainModel(
  corpus: Corpus,
  { encoder, ...choices }: TrainRequest,
  host: Host,
  control: JobControl,
  keep?: (model: Model) => Promise<void>,
): Promise<Model> {
  const { category, ene, attributes } = corpus;
  const files = await encoderFiles(encoder, host, control);
  const bert = files && firstLayers(await openBert(files), choices.layers);
  const recipe = await planRecipe(corpus, choices, bert?.config, host);
  const whole = await readTrainingSet(corpus, files, recipe, host, control);
  const set = await withFocus(whole, corpus, files, recipe, host, control);
  const base = bert && (await openBase(bert, category, recipe, set, host, control));
  // On a few pages, heads that train with the features do worse than the features alone.
  const apart = base !== undefined && set.split.folds.length > 0;
  const run = new TrainingRun(attributes, { apart, ...recipe }, set, base, control);
  const checkpoint =
    bert &&
    new Checkpoint(
      host.cache,
      await checkpointFolder(category),
      await runDigest(bert, attributes, recipe, set),
    );

  const { folds, validation } = set.split;
  const { tensors, leftOut, calibration, gate, scored } =
    validation.length > 0
      ? await trainWithSplit(run, set, recipe, checkpoint)
      : await trainWithFolds(run, folds, recipe);

  const walls = findWalls(run.examplesWithout(leftOut), attributes.length);
  const method: Method =
    recipe.method === 'crf'
      ? { kind: 'crf', context: recipe.context, walls, calibration, gate }
      : { kind: 'reference' };
  const spanCounts = [...set.spanCounts].flatMap(([id, count]) =>
    leftOut.includes(id) ? [] : count,
  );
  const description = {
    category,
    ene,
    attributes: [...attributes],
    encoder: { name: files?.name ?? LITE, revision: files?.revision },
    layers: recipe.layers && bert?.config.layers,
    method,
    depth: recipe.depth,
    trainedOn: {
      pages: spanCounts.length,
      spans: spanCounts.reduce((sum, count) => sum + count, 0),
    },
  };
  const counts = scored.map((page) => page.counts);
  const heldOut = {
    pages: counts.length,
    crossValidated: folds.length > 0,
    refitted: folds.length === 0 && leftOut.length === 0,
    scores: scoreCounts(counts),
    intervals: counts.length > 1 ? f1Intervals(counts) : undefined,
  };
  const model = await packModel(
    counts.length > 0 ? { ...description, heldOut } : description,
    new Map<string, SafetensorsEntry>([...tensors, ...candidateEntries(scored)]),
    files,
  );
  await keep?.(model);
  await checkpoint?.discard();
  return model;
}

/** Undefined for `lite`. */
async function encoderFiles(
  encoder: TrainRequest['encoder'],
  host: Host,
  control: JobControl,
): Promise<EncoderFiles | undefined> {
  if (typeof encoder !== 'string') return encoder;
  return encoder === LITE ? undefined : host.encoder(encoder, undefined, control);
}

/** Runs the layers that will not be trained over every passage, once. */
export async function openBase(
  bert: Bert,
  category: string,
  { depth }: Recipe,
  { examples, heldOut, focus }: TrainingSet,
  host: Host,
  control: JobControl,
): Promise<Base> {
  const backend = await host.runtime();
  const layers = frozenLayers(depth, bert.config);
  if (layers === undefined) return { backend, bert };
  const states = new FrozenStates(host.cache, bert.config.width);
  const freeze: Base['freeze'] = async (passages) => {
    for await (const progress of states.compute(backend, bert, layers, category, passages)) {
      control.report({ stage: ENCODING, ...progress });
      await pause(control.signal);
    }
  };
  const scored = [...heldOut.values()].map(({ page }) => page.passages);
  await freeze([...(focus ? [focus.examples] : examples.values()), ...scored].flat());
  return { backend, bert, frozen: { states, layers }, freeze };
}

async function trainWithSplit(
  run: TrainingRun,
  { split: { validation, test } }: TrainingSet,
  recipe: Recipe,
  checkpoint: Checkpoint | undefined,
): Promise<Outcome> {
  const leftOut = [...validation, ...test];
  const again = refits(recipe, sizeOf(run.examplesWithout([])));
  const course = { leftOut, validation, stage: TRAINING, checkpoint };
  const outcome = await run.train(course, async (graduate) => {
    const trials = await run.trials(validation, graduate);
    const calibration = run.calibration(trials);
    let gate = recipe.gated ? fitGate(trials, calibration) : undefined;
    if (gate !== undefined) {
      const gated = run.f1(await run.trials(validation, graduate, { gate }), calibration);
      if (gated < run.f1(trials, calibration) - MOST_F1_FOR_GATE) gate = undefined;
    }
    const scored = scoreTrials(test, await run.trials(test, graduate, { gate }), calibration);
    let { blend } = graduate;
    if (blend && again) blend = { ...blend, features: await run.trainFeatures([]) };
    return { tensors: tensorsOf({ ...graduate, blend }), calibration, gate, scored };
  });
  if (!again) return { ...outcome, leftOut };
  if (isBlended(recipe)) return { ...outcome, leftOut: [] };
  return {
    ...outcome,
    leftOut: [],
    tensors: await run.train({ leftOut: [], stage: REFITTING }, save),
  };
}

async function trainWithFolds(
  run: TrainingRun,
  folds: TrainingSet['split']['folds'],
  recipe: Recipe,
): Promise<Outcome> {
  const trials: Trial[] = [];
  for (const [index, leftOut] of folds.entries()) {
    const course = { leftOut, stage: CROSS_VALIDATING, part: { index, count: folds.length } };
    trials.push(...(await run.train(course, (sibling) => run.trials(leftOut, sibling))));
  }
  const calibration = run.calibration(trials);
  return {
    tensors: await run.train({ leftOut: [], stage: TRAINING }, save),
    leftOut: [],
    calibration,
    gate: recipe.gated ? fitGate(trials, calibration) : undefined,
    // These pages tune the calibration and the gate, so they are scored without either.
    scored: scoreTrials(folds.flat(), trials, calibration, run.calibration([])),
  };
}

async function save(graduate: Graduate): Promise<Map<string, Tensor>> {
  return tensorsOf(graduate);
}

/** A checkpoint serves only a run with the same encoder, choices, pages and labels. */
async function runDigest(
  bert: Bert,
  attributes: readonly string[],
  recipe: Recipe,
  set: TrainingSet,
): Promise<string> {
  const examples = [...set.examples.values(), set.focus?.examples ?? []].flat();
  return digest(
    await weightsDigest(bert.weights),
    JSON.stringify([attributes, recipe, set.split, examples.map(({ labels }) => labels)]),
    Int32Array.from(examples, ({ ids }) => ids.reduce(mix, 0)),
    Int32Array.from(examples, ({ features }) => features.reduce(mix, 0)),
  );
}
