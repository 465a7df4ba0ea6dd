import type { Message } from '../corpus/problem.ts';
import { calibrate, suggest, uncalibrated, type Trial } from '../extract/calibration.ts';
import type { Checkpoint } from '../extract/checkpoint.ts';
import type { Example } from '../extract/examples.ts';
import { fit, type Student } from '../extract/fit.ts';
import { scheduleFor, type Recipe } from '../extract/recipe.ts';
import { countPage, scoreCounts, type PageCounts } from '../extract/score.ts';
import { openStudent, type Base } from '../extract/student.ts';
import { propose } from '../extract/tagger.ts';
import type { Calibration } from '../model/manifest.ts';
import type { JobControl } from './job.ts';
import type { TrainingSet } from './training-set.ts';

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
    use: (student: Student) => Promise<Result>,
  ): Promise<Result> {
    const { attributes, recipe, base, control } = this;
    const examples = this.examplesWithout(leftOut);
    const schedule = scheduleFor(recipe, sizeOf(examples), base?.bert.config);
    const student = await openStudent(examples, attributes.length, recipe, base);
    const validate = async (): Promise<number> => {
      const trials = await this.trials(validation, student);
      return scoreCounts(countTrials(trials, this.calibration(trials)))[recipe.aim].f1;
    };
    try {
      await fit(student, examples, schedule, {
        signal: control.signal,
        checkpoint,
        validate: validation.length > 0 ? validate : undefined,
        report: (epoch, curve) => {
          const done = part.index * schedule.epochs + epoch;
          control.report({ stage, done, total: part.count * schedule.epochs, curve });
        },
      });
      return await use(student);
    } finally {
      await student.trunk?.release();
    }
  }

  async trials(ids: readonly string[], { trunk, learner }: Student): Promise<Trial[]> {
    const proposer = { attributes: this.attributes, encoder: trunk, decoder: learner };
    const trials: Trial[] = [];
    for (const { page, answers, unreviewed } of ids.map((id) => this.set.heldOut.get(id)!)) {
      const all = await propose(proposer, page, this.control.signal);
      const proposals = all.filter(({ span }) => !unreviewed?.includes(span.attribute));
      trials.push({ answers, proposals });
    }
    return trials;
  }

  calibration(trials: readonly Trial[]): Calibration {
    const { attributes, recipe } = this;
    if (recipe.method === 'reference') return uncalibrated(attributes.length, 0);
    if (!recipe.calibrated || trials.length === 0) return uncalibrated(attributes.length);
    return calibrate(trials, attributes, recipe.aim);
  }
}

export function countTrials(trials: readonly Trial[], calibration: Calibration): PageCounts[] {
  return trials.map(({ answers, proposals }) =>
    countPage({ answers, predicted: suggest(proposals, calibration) }),
  );
}

/** In subwords, or for `lite` in words. */
export function sizeOf(examples: readonly Example[]): number {
  return examples.reduce((sum, { ids, gaps }) => sum + Math.max(ids.length, gaps.length), 0);
}
