import { inChunks } from '../corpus/lists.ts';
import { groupByLength } from '../model/batch.ts';
import { seededRandom, shuffled, type Random } from '../model/random.ts';
import type { Tensor } from '../model/weights.ts';
import { pause } from '../runtime/pause.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Learner } from './decoder.ts';
import type { Example } from './examples.ts';
import type { Trunk } from './trunk.ts';

export interface Schedule {
  readonly seed: number;
  readonly epochs: number;
  /** Training stops after this many epochs without a better validation F1. */
  readonly patience: number;
  /** A step gathers the gradients of several passes, each of at most this many padded tokens. */
  readonly tokensPerPass: number;
  readonly passesPerStep: number;
  readonly encoderRate: number;
  readonly headsRate: number;
  /** Whether the rates rise over the first tenth of the run and then fall to 0, or stay. */
  readonly warmUp: boolean;
}

export interface Student {
  readonly learner: Learner;
  /** Absent for `lite`. */
  readonly trunk?: Trunk;
}

/** The mean loss for a word since the point before, and at an epoch's end the validation F1. */
export interface CurvePoint {
  readonly epoch: number;
  readonly loss: number;
  readonly f1?: number;
}

export interface FitControl {
  readonly signal: AbortSignal;
  report(epoch: number, curve: readonly CurvePoint[]): void;
  /** With it, the weights end as they were at the best epoch. */
  validate?(): Promise<number>;
  readonly checkpoint?: Checkpoint;
}

interface Position {
  epoch: number;
  stepInEpoch: number;
  steps: number;
  loss: number;
  words: number;
  best?: { epoch: number; f1: number };
  curve: CurvePoint[];
}

const WARM_UP_SHARE = 0.1;
const POINTS_PER_EPOCH = 4;
/** Examples are sorted by length among this many, which leaves little padding and much chance. */
const SORTED_AT_ONCE = 256;

/** Every random draw follows from the seed and the position, so a resumed run ends as an unbroken one. */
export async function fit(
  student: Student,
  examples: readonly Example[],
  schedule: Schedule,
  { signal, report, validate, checkpoint }: FitControl,
): Promise<void> {
  const { learner, trunk } = student;
  const parameters = new Map([...learner.parameters, ...(trunk?.parameters ?? [])]);
  const best = new Map<string, Tensor>();
  for (const [name, { shape, data }] of validate ? parameters : []) {
    best.set(`best.${name}`, { shape, data: data.slice() });
  }
  const state = new Map([
    ...parameters,
    ...best,
    ...learner.state,
    ...(trunk?.optimiser.state ?? []),
  ]);
  const start = { epoch: 0, stepInEpoch: 0, steps: 0, loss: 0, words: 0, curve: [] };
  const at: Position = (await checkpoint?.restore<Position>(state)) ?? start;
  const plot = (epoch: number, f1?: number): void => {
    at.curve = [...at.curve, { epoch, loss: at.loss / at.words, f1 }];
    at.loss = at.words = 0;
  };

  try {
    for (; at.epoch < schedule.epochs; at.epoch++, at.stepInEpoch = 0) {
      // F1 stays at 0 for the first epochs of a slow learner, which is no reason to stop.
      if (at.best?.f1 && at.epoch - at.best.epoch > schedule.patience) break;
      const steps = planEpoch(examples, schedule, seededRandom(schedule.seed, at.epoch));
      while (at.stepInEpoch < steps.length) {
        const epoch = at.epoch + at.stepInEpoch / steps.length;
        if (at.words > 0 && at.stepInEpoch % Math.ceil(steps.length / POINTS_PER_EPOCH) === 0)
          plot(epoch);
        report(epoch, at.curve);
        await pause(signal);
        if (checkpoint?.isDue) await checkpoint.save(at, state);
        const share = (epoch + 0.5 / steps.length) / schedule.epochs;
        const { loss, words } = await step(
          student,
          steps[at.stepInEpoch],
          schedule,
          ++at.steps,
          share,
        );
        at.loss += loss;
        at.words += words;
        at.stepInEpoch++;
      }
      const f1 = await validate?.();
      plot(at.epoch + 1, f1);
      if (f1 !== undefined && f1 >= (at.best?.f1 ?? 0)) {
        at.best = { epoch: at.epoch, f1 };
        for (const [name, { data }] of parameters) best.get(`best.${name}`)!.data.set(data);
      }
    }
  } catch (error) {
    if (signal.aborted) await checkpoint?.save(at, state);
    throw error;
  }
  report(schedule.epochs, at.curve);
  if (at.best) for (const [name, { data }] of parameters) data.set(best.get(`best.${name}`)!.data);
}

/** Steps, each a list of passes. */
function planEpoch(
  examples: readonly Example[],
  schedule: Schedule,
  random: Random,
): Example[][][] {
  const groups = inChunks(shuffled(examples, random), SORTED_AT_ONCE).flatMap((some) =>
    groupByLength(some, schedule.tokensPerPass),
  );
  return inChunks(shuffled(groups, random), schedule.passesPerStep);
}

/** `number` counts steps from 1, and `share` says how much of the run lies behind. */
export async function step(
  { learner, trunk }: Student,
  passes: readonly Example[][],
  schedule: Schedule,
  number: number,
  share: number,
): Promise<{ loss: number; words: number }> {
  const random = seededRandom(schedule.seed, -number);
  const words = passes.flat().reduce((sum, { gaps }) => sum + gaps.length, 0);
  let loss = 0;
  const learn = (example: Example, logits: Float32Array): Float32Array => {
    const lesson = learner.learn(example, example.labels, logits, random);
    loss += lesson.loss;
    return lesson.gradient;
  };
  for (const pass of passes) {
    if (trunk) {
      await trunk.learn(
        pass,
        (example, logits) => learn(example, logits).map((g) => g / words),
        random,
      );
    } else {
      for (const example of pass)
        learn(example, new Float32Array(example.gaps.length * learner.columns));
    }
  }
  const ramp = Math.min(share / WARM_UP_SHARE, (1 - share) / (1 - WARM_UP_SHARE));
  const factor = schedule.warmUp ? ramp : 1;
  trunk?.optimiser.update(
    number,
    (name) => factor * (name.startsWith('heads.') ? schedule.headsRate : schedule.encoderRate),
  );
  return { loss, words };
}
