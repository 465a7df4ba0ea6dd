import type { Random } from '../model/random.ts';
import type { Tensor } from '../model/weights.ts';
import { CrfDecoder, TRANSITION_TABLE } from './crf-decoder.ts';
import { Chain, CRF_COLUMNS, TRANSITIONS, type Belief } from './crf.ts';
import type { Learner, Lesson } from './decoder.ts';
import type { Example } from './examples.ts';
import { FeatureTable } from './feature-table.ts';
import { FEATURES, TEXT_FEATURES } from './features.ts';
import type { WordTraits } from './prepare.ts';
import { Gap } from './reading.ts';
import { allowTags, B, I, O, only, TAGS, type WordLabels } from './tags.ts';

/** What the CRF may learn from, besides the encoder. */
export interface CrfRecipe {
  readonly spelling: boolean;
  readonly layout: boolean;
  readonly transitions: boolean;
}

/** The AdaGrad rate of the features. */
export const FEATURE_RATE = 0.08;
const TRANSITION_RATE = 0.1;
/** AdaGrad's starting sum, which keeps a feature's first small gradient from making a full step. */
const FIRST_SQUARES = 0.1;
/** Smaller gradients are not applied. Nearly all are, so this saves most of the time and the file. */
export const LEAST_GRADIENT = 0.01;
/** The share of templates hidden in each passage, so that no one of them is relied on. */
const TEMPLATE_DROPOUT = 0.3;
/** The share of passages seen without layout, so that one model also serves plain text. */
const LAYOUT_DROPOUT = 0.25;
/** Into O, B and I. Spans are rare and short, so both start out costly. */
const FIRST_TRANSITIONS = [0, -4, -1];
/** By how much the right tag must win in training: a missed start costs most, to lift recall. */
const MARGIN = { missedStart: 3, missedInside: 2, falseStart: 1 };

/** A CRF that changes its features' weights and its transitions with each passage that it is shown. */
export class CrfTrainer extends CrfDecoder {
  protected readonly featureSquares: Float32Array;
  protected readonly transitionSquares: Float32Array;
  private readonly recipe: CrfRecipe;

  constructor(table: FeatureTable, walls: readonly number[], recipe: CrfRecipe) {
    const transitions = new Float32Array(walls.length * TRANSITIONS).map(
      (_, at) => FIRST_TRANSITIONS[at % TAGS],
    );
    super(table, transitions, walls);
    this.recipe = recipe;
    this.featureSquares = new Float32Array(table.weights.length);
    this.transitionSquares = new Float32Array(transitions.length);
  }

  /** An attribute that has a belief learns that in place of its labels. */
  learn(
    { gaps, features }: WordTraits,
    labels: WordLabels,
    logits: Float32Array,
    random: Random,
    beliefs?: ReadonlyMap<number, Belief>,
  ): Lesson {
    const seesLayout = this.recipe.layout && random() >= LAYOUT_DROPOUT;
    const templates: number[] = [];
    for (let template = 0; template < FEATURES; template++) {
      const isSeen = template < TEXT_FEATURES ? this.recipe.spelling : seesLayout;
      if (isSeen && random() >= TEMPLATE_DROPOUT) templates.push(template);
    }
    this.table.addTo(logits, features, templates, 1 / (1 - TEMPLATE_DROPOUT));

    const seenGaps = seesLayout ? gaps : gaps.map((gap) => (gap === Gap.block ? Gap.none : gap));
    const chain = new Chain(gaps.length);
    const allowed = new Uint8Array(gaps.length);
    const gradient = new Float32Array(logits.length);
    const moves = new Float64Array(TRANSITIONS);
    let loss = 0;
    this.walls.forEach((wall, attribute) => {
      allowTags(allowed, labels, attribute);
      this.handicap(logits, attribute, allowed);
      chain.load(logits, attribute, this.transitionsOf(attribute), seenGaps, wall);
      const belief = beliefs?.get(attribute);
      if (belief) return chain.pullTowards(belief, gradient, attribute);
      loss += chain.loss(allowed, gradient, attribute, moves.fill(0));
      if (this.recipe.transitions) this.updateTransitions(attribute, moves);
    });
    this.updateFeatures(features, templates, gradient);
    return { loss, gradient };
  }

  /** Where the row of a feature that had none starts, or 0 if it gets none. */
  protected addRow(hash: number): number {
    return this.table.addRow(hash);
  }

  private handicap(logits: Float32Array, attribute: number, allowed: Uint8Array): void {
    for (let word = 0; word < allowed.length; word++) {
      const at = word * this.columns + attribute * CRF_COLUMNS;
      if (allowed[word] === only(O)) logits[at] += MARGIN.falseStart;
      else if (allowed[word] === only(B)) logits[at] -= MARGIN.missedStart;
      else if (allowed[word] === only(I)) logits[at + 1] -= MARGIN.missedInside;
    }
  }

  private updateTransitions(attribute: number, gradient: Float64Array): void {
    for (let move = 0; move < TRANSITIONS; move++) {
      const at = attribute * TRANSITIONS + move;
      adaGrad(this.transitions, this.transitionSquares, at, gradient[move], TRANSITION_RATE);
    }
  }

  private updateFeatures(features: Int32Array, templates: number[], gradient: Float32Array): void {
    const { columns, weights, rowStarts } = this.table;
    for (let at = 0; at < gradient.length; at++) {
      if (Math.abs(gradient[at]) < LEAST_GRADIENT) continue;
      const word = Math.floor(at / columns);
      for (const template of templates) {
        const hash = features[word * FEATURES + template];
        const start = rowStarts[hash] || this.addRow(hash);
        if (start === 0) continue;
        const cell = start + at - word * columns;
        adaGrad(weights, this.featureSquares, cell, gradient[at], FEATURE_RATE);
      }
    }
  }
}

/** A CRF that starts from nothing, with rows for the features of its examples. */
export class CrfLearner extends CrfTrainer implements Learner {
  readonly parameters: ReadonlyMap<string, Tensor>;
  readonly state: ReadonlyMap<string, Tensor>;

  constructor(examples: readonly Example[], attributes: number, recipe: CrfRecipe) {
    const table = FeatureTable.select(withSpanMarks(examples), attributes * CRF_COLUMNS);
    super(table, findWalls(examples, attributes), recipe);
    const { transitions, featureSquares, transitionSquares } = this;
    const vectors = (entries: Record<string, Float32Array>): Map<string, Tensor> =>
      new Map(
        Object.entries(entries).map(([name, data]) => [name, { shape: [data.length], data }]),
      );
    this.parameters = vectors({ features: table.weights, transitions });
    this.state = vectors({ featureSquares, transitionSquares });
  }

  save(): Map<string, Tensor> {
    const transitions = { shape: [this.walls.length, TAGS, TAGS], data: this.transitions };
    return this.table.save().set(TRANSITION_TABLE, transitions);
  }
}

function adaGrad(
  weights: Float32Array,
  squares: Float32Array,
  at: number,
  slope: number,
  rate: number,
): void {
  squares[at] += slope * slope;
  weights[at] -= (rate * slope) / Math.sqrt(FIRST_SQUARES + squares[at]);
}

function* withSpanMarks(
  examples: readonly Example[],
): Iterable<{ features: Int32Array; atSpan: Uint8Array }> {
  for (const { features, gaps, labels } of examples) {
    const atSpan = new Uint8Array(gaps.length);
    for (const { start, end } of labels.spans) atSpan.fill(1, start, end + 1);
    yield { features, atSpan };
  }
}

/** An attribute's values leave their cell or their line only if some labelled one does. */
export function findWalls(examples: readonly Example[], attributes: number): number[] {
  const walls: number[] = Array(attributes).fill(Gap.block);
  for (const { gaps, labels } of examples) {
    for (const { attribute, start, end } of labels.spans) {
      walls[attribute] = Math.max(walls[attribute], Math.max(...gaps.subarray(start + 1, end)) + 1);
    }
  }
  return walls;
}
