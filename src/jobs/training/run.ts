import type { Message } from '../../corpus/problem.ts';
import { blendDecoder, blendTensors, ENCODER_SHARES, type Blend } from '../../extract/blend.ts';
import { calibrate, scoresOf, uncalibrated, type Trial } from '../../extract/calibration.ts';
import type { Checkpoint } from '../../extract/checkpoint.ts';
import { findWalls } from '../../extract/crf-learner.ts';
import type { Example } from '../../extract/examples.ts';
import { fit, type Student } from '../../extract/fit.ts';
import { gatedPage, sentencePromises } from '../../extract/gate.ts';
import { isBlended, scheduleFor, type Recipe } from '../../extract/recipe.ts';
import { openStudent, type Base } from '../../extract/student.ts';
import { propose } from '../../extract/tagger.ts';
import type { Calibration } from '../../model/manifest.ts';
import type { Tensor } from '../../model/weights.ts';
import type { JobControl } from '../job.ts';
import type { TrainingSet } from './set.ts';

/** One model's training: which pages it leaves out, and what it says while it learns. */
export interface Course {
  readonly leftOut: readonly string[];
  /** Left-out pages that choose the best epoch. */
  readonly validation?: readonly string[];
  readonly stage: Message;
  /** Where it stands among the courses of its stage. */
  readonly part?: { readonly index: number; readonly count: number };
  readonly checkpoint?: Checkpoint;
}

export interface Graduate extends Student {
  /** Present if its features were trained apart. */
  readonly blend?: Blend;
}

const FEATURES = { en: 'Training the features', ja: '素性を学習中' };

/** Trains and tries models that share a training set and a recipe. */
export class TrainingRun {
  private readonly attributes: readonly string[];
  private readonly recipe: Recipe;
  private readonly set: TrainingSet;
  private readonly base: Base | undefined;
  private readonly control: JobControl;

  constructor(
    attributes: readonly string[],
    recipe: Recipe,
    set: TrainingSet,
    base: Base | undefined,
    control: JobControl,
  ) {
    this.attributes = attributes;
    this.recipe = recipe;
    this.set = set;
    this.base = base;
    this.control = control;
  }

  examplesWithout(leftOut: readonly string[]): Example[] {
    return [...this.set.examples].flatMap(([id, examples]) =>
      leftOut.includes(id) ? [] : examples,
    );
  }

  /** Trains a model and hands it to `use`, after which its graphs are released. */
  async train<Result>(
    { leftOut, validation = [], stage, part = { index: 0, count: 1 }, checkpoint }: Course,
    use: (graduate: Graduate) => Promise<Result>,
  ): Promise<Result> {
    const { attributes, recipe, base, control } = this;
    const focus = base && this.set.focus;
    const examples = focus?.examples ?? this.examplesWithout(leftOut);
    const schedule = scheduleFor(recipe, sizeOf(examples), base?.bert.config);
    const features = isBlended(recipe) && (focus?.features ?? (await this.trainFeatures(leftOut)));
    const student = await openStudent(examples, attributes.length, recipe, base);
    const walls = findWalls(examples, attributes.length);
    const graduates = features
      ? ENCODER_SHARES.map((share) => ({ ...student, blend: { features, share, walls } }))
      : [student];
    const best = (): Promise<Ranked> => this.bestOf(graduates, validation);
    try {
      await fit(student, examples, schedule, {
        signal: control.signal,
        checkpoint,
        validate: validation.length > 0 ? async () => (await best()).f1 : undefined,
        report: (epoch, curve) => {
          const done = part.index * schedule.epochs + epoch;
          control.report({ stage, done, total: part.count * schedule.epochs, curve });
        },
      });
      return await use(features ? (await best()).graduate : student);
    } finally {
      await student.trunk?.release();
    }
  }

  /** A `lite` model of the same words, for a blend. */
  trainFeatures(leftOut: readonly string[]): Promise<Map<string, Tensor>> {
    const { attributes, recipe, set, control } = this;
    const lite = { ...recipe, depth: 'heads', apart: false, epochs: undefined } as const;
    const report: JobControl['report'] = (progress) =>
      control.report({ ...progress, curve: undefined });
    const run = new TrainingRun(attributes, lite, set, undefined, { ...control, report });
    return run.train({ leftOut, stage: FEATURES }, async ({ learner }) => learner.save());
  }

  async trials(
    ids: readonly string[],
    { trunk, learner, blend }: Graduate,
    { gate, encoder = trunk }: { gate?: number; encoder?: Network } = {},
  ): Promise<Trial[]> {
    const { attributes, base, control } = this;
    const decoder = blend ? await blendDecoder(blend, learner.save()) : learner;
    const pages = ids.map((id) => this.set.heldOut.get(id)!);
    const read = pages.map(({ page }) => gatedPage(page, decoder, gate));
    if (gate !== undefined) await base?.freeze?.(read.flatMap(({ passages }) => passages));
    const trials: Trial[] = [];
    for (const [nth, { page, answers, unreviewed }] of pages.entries()) {
      const all = await propose({ attributes, encoder, decoder }, read[nth], control.signal);
      const proposals = all.filter(({ span }) => !unreviewed?.includes(span.attribute));
      const promises = trunk && decoder.promise && sentencePromises(page, decoder);
      trials.push({ answers, proposals, promises });
    }
    return trials;
  }

  calibration(trials: readonly Trial[]): Calibration {
    const { attributes, recipe } = this;
    if (recipe.method === 'reference') return uncalibrated(attributes.length, 0);
    if (!recipe.calibrated || trials.length === 0) return uncalibrated(attributes.length);
    return calibrate(trials, attributes, recipe.aim);
  }

  /** The F1 that the recipe aims at. */
  f1(trials: readonly Trial[], calibration = this.calibration(trials)): number {
    return scoresOf(trials, calibration)[this.recipe.aim].f1;
  }

  /** They share one encoder, which reads the pages once. */
  private async bestOf(graduates: readonly Graduate[], ids: readonly string[]): Promise<Ranked> {
    const { trunk } = graduates[0];
    const encoder = trunk && remembering(trunk);
    let best = { graduate: graduates[0], f1: 0 };
    for (const graduate of graduates) {
      const f1 = this.f1(await this.trials(ids, graduate, { encoder }));
      if (f1 > best.f1) best = { graduate, f1 };
    }
    return best;
  }
}

interface Ranked {
  readonly graduate: Graduate;
  readonly f1: number;
}

type Network = Pick<NonNullable<Student['trunk']>, 'run'>;

function remembering(encoder: Network): Network {
  const outputs = new Map<unknown, Float32Array>();
  return {
    async *run(passages) {
      const unread = passages.filter((passage) => !outputs.has(passage));
      for await (const [passage, output] of encoder.run(unread)) outputs.set(passage, output);
      for (const passage of passages) yield [passage, outputs.get(passage)!];
    },
  };
}

/** What a model file holds of it. */
export function tensorsOf({ learner, trunk, blend }: Graduate): Map<string, Tensor> {
  const own = new Map([...learner.save(), ...(trunk?.save() ?? [])]);
  return blend ? blendTensors(blend, own) : own;
}

/** In subwords, or for `lite` in words. */
export function sizeOf(examples: readonly Example[]): number {
  return examples.reduce((sum, { ids, gaps }) => sum + Math.max(ids.length, gaps.length), 0);
}
