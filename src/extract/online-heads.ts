/**
 * Heads that learn a page at a time. Their logits are added to those of a saved model, which stays
 * as it is: they start at zero, and hold only what people have taught since.
 */
import type { Random } from '../model/random.ts';
import { CrfTrainer, FEATURE_RATE, findWalls } from './crf-learner.ts';
import { Chain, CRF_COLUMNS, TRANSITIONS, type Belief } from './crf.ts';
import type { Example } from './examples.ts';
import { FeatureTable, LEAST_WEIGHT } from './feature-table.ts';
import { Gap } from './reading.ts';
import { allowTags } from './tags.ts';
import { addProjection, stepHead } from './vector-head.ts';

/** What the heads take over from the saved model. */
export interface Foundation {
  readonly table: FeatureTable;
  readonly transitions: Float32Array;
  readonly walls: readonly number[];
  /** The spans that it was trained on. */
  readonly spans: number;
}

export interface HeadsPlan {
  readonly attributes: readonly string[];
  /** Of the encoder's vectors, or 0 for `lite`. */
  readonly width: number;
  readonly foundation?: Foundation;
  /** For each attribute, its index in the foundation, if that knows it. */
  readonly inherited: readonly (number | undefined)[];
}

/** One attribute's share, so that attributes can come and go. */
export interface SavedHead {
  readonly hashes: Int32Array;
  /** For each hash, the weights of B and I and their sums of squares. */
  readonly cells: Float32Array;
  readonly transitions: Float32Array;
  readonly transitionSquares: Float32Array;
  readonly vector: Float32Array;
  readonly vectorSquares: Float32Array;
  readonly wall: number;
}

/** A passage, with the logits that the heads add to. */
export interface Drill extends Example {
  readonly logits: Float32Array;
  readonly vectors: Float32Array;
}

const RECIPE = { spelling: true, layout: true, transitions: true };
/** For vectors of length 1. */
const VECTOR_RATE = 2;
/** The commonest feature's sum of squares for each span trained on. The nth has an nth of it. */
const SQUARES_PER_SPAN = 30;
/** The share of the table that saved features may fill, so that new ones always find room. */
const MOST_RESTORED = 0.75;

export class OnlineHeads extends CrfTrainer {
  declare protected readonly walls: number[];
  private readonly plan: HeadsPlan;
  private readonly vector: Float32Array;
  private readonly vectorSquares: Float32Array;

  constructor(plan: HeadsPlan, saved: ReadonlyMap<string, SavedHead> = new Map()) {
    const { attributes, width, foundation, inherited } = plan;
    const walls = inherited.map((from) =>
      from === undefined ? Gap.block : foundation!.walls[from],
    );
    super(FeatureTable.empty(attributes.length * CRF_COLUMNS), walls, RECIPE);
    this.plan = plan;
    this.vector = new Float32Array(this.columns * width);
    this.vectorSquares = new Float32Array(this.columns).fill(1);
    inherited.forEach((from, attribute) => {
      if (from === undefined) return;
      const { transitions, spans } = foundation!;
      const own = transitions.subarray(from * TRANSITIONS, (from + 1) * TRANSITIONS);
      this.transitionsOf(attribute).set(own);
      partOf(this.transitionSquares, attribute, TRANSITIONS).fill(spans);
      partOf(this.vectorSquares, attribute, CRF_COLUMNS).fill(1 + spans);
    });
    this.restore(attributes.map((name) => saved.get(name)));
  }

  get isFull(): boolean {
    return this.table.rows === this.table.hashes.length;
  }

  /** Adds the vectors' part to `logits`. The decoder adds that of the features. */
  project(logits: Float32Array, vectors: Float32Array): Float32Array {
    if (this.plan.width > 0) addProjection(logits, vectors, this.vector, this.plan.width);
    return logits;
  }

  /** Lets values leave their cell or line, if these do. A label that no path fits would give NaN. */
  admit(examples: readonly Example[]): void {
    findWalls(examples, this.walls.length).forEach((wall, attribute) => {
      this.walls[attribute] = Math.max(this.walls[attribute], wall);
    });
  }

  /**
   * Values that were marked without a review of the page would teach that every word is one. So the
   * words around them are held to what the heads believe now, given those values.
   */
  beliefs({ labels, gaps, features, logits: prior, vectors }: Drill): Map<number, Belief> {
    const beliefs = new Map<number, Belief>();
    const marked = new Set(labels.spans.map(({ attribute }) => attribute));
    const unsettled = [...marked].filter(
      (at) => !labels.complete || labels.unreviewed?.includes(at),
    );
    if (unsettled.length === 0) return beliefs;
    const logits = this.project(prior.slice(), vectors);
    this.table.addTo(logits, features);
    const chain = new Chain(gaps.length);
    const allowed = new Uint8Array(gaps.length);
    for (const attribute of unsettled) {
      allowTags(allowed, labels, attribute);
      chain.load(logits, attribute, this.transitionsOf(attribute), gaps, this.walls[attribute]);
      beliefs.set(attribute, chain.belief(allowed));
    }
    return beliefs;
  }

  practise(drill: Drill, beliefs: ReadonlyMap<number, Belief>, random: Random): void {
    const logits = this.project(drill.logits.slice(), drill.vectors);
    const { gradient } = this.learn(drill, drill.labels, logits, random, beliefs);
    if (this.plan.width === 0) return;
    stepHead(this.vector, this.vectorSquares, drill.vectors, gradient, VECTOR_RATE);
  }

  save(): Map<string, SavedHead> {
    const { columns, weights, hashes, rows } = this.table;
    const kept = this.walls.map((): number[] => []);
    for (let at = columns; at < (rows + 1) * columns; at += CRF_COLUMNS) {
      const isWorthIt = Math.abs(weights[at]) + Math.abs(weights[at + 1]) > LEAST_WEIGHT;
      if (isWorthIt) kept[(at % columns) / CRF_COLUMNS].push(at);
    }
    const heads = kept.map((places, attribute): SavedHead => {
      const cells = new Float32Array(4 * places.length);
      places.forEach((at, nth) => {
        for (let tag = 0; tag < CRF_COLUMNS; tag++) {
          cells[4 * nth + tag] = weights[at + tag];
          cells[4 * nth + CRF_COLUMNS + tag] = this.featureSquares[at + tag];
        }
      });
      return {
        hashes: Int32Array.from(places, (at) => hashes[Math.floor(at / columns) - 1]),
        cells,
        transitions: this.transitionsOf(attribute).slice(),
        transitionSquares: partOf(this.transitionSquares, attribute, TRANSITIONS).slice(),
        vector: partOf(this.vector, attribute, CRF_COLUMNS * this.plan.width).slice(),
        vectorSquares: partOf(this.vectorSquares, attribute, CRF_COLUMNS).slice(),
        wall: this.walls[attribute],
      };
    });
    return new Map(heads.map((head, attribute) => [this.plan.attributes[attribute], head]));
  }

  /**
   * A model file holds no sums of squares, and without them one page would outweigh a thousand. They
   * are guessed from a feature's weight, and from its rank: the table has the commonest first.
   */
  protected override addRow(hash: number): number {
    const start = super.addRow(hash);
    const { foundation, inherited } = this.plan;
    if (start === 0 || !foundation) return start;
    const { table, spans } = foundation;
    const known = table.rowStarts[hash];
    const seen = 1 + (known && (SQUARES_PER_SPAN * spans) / (known / table.columns));
    inherited.forEach((from, attribute) => {
      for (let tag = 0; from !== undefined && tag < CRF_COLUMNS; tag++) {
        const steps = table.weights[known + from * CRF_COLUMNS + tag] / FEATURE_RATE;
        this.featureSquares[start + attribute * CRF_COLUMNS + tag] = seen + steps ** 2;
      }
    });
    return start;
  }

  private restore(heads: readonly (SavedHead | undefined)[]): void {
    const { weights, rowStarts, hashes: room } = this.table;
    const worth = new Map<number, number>();
    for (const { hashes, cells } of heads.filter((head) => head !== undefined)) {
      hashes.forEach((hash, nth) => {
        const weight = Math.abs(cells[4 * nth]) + Math.abs(cells[4 * nth + 1]);
        worth.set(hash, (worth.get(hash) ?? 0) + weight);
      });
    }
    const best = [...worth].sort((a, b) => b[1] - a[1]).slice(0, MOST_RESTORED * room.length);
    for (const [hash] of best) this.addRow(hash);
    heads.forEach((head, attribute) => {
      if (!head) return;
      head.hashes.forEach((hash, nth) => {
        const at = rowStarts[hash] + attribute * CRF_COLUMNS;
        for (let tag = 0; rowStarts[hash] > 0 && tag < CRF_COLUMNS; tag++) {
          weights[at + tag] = head.cells[4 * nth + tag];
          this.featureSquares[at + tag] = head.cells[4 * nth + CRF_COLUMNS + tag];
        }
      });
      this.transitions.set(head.transitions, attribute * TRANSITIONS);
      this.transitionSquares.set(head.transitionSquares, attribute * TRANSITIONS);
      this.vector.set(head.vector, attribute * head.vector.length);
      this.vectorSquares.set(head.vectorSquares, attribute * CRF_COLUMNS);
      this.walls[attribute] = head.wall;
    });
  }
}

function partOf(values: Float32Array, attribute: number, size: number): Float32Array {
  return values.subarray(attribute * size, (attribute + 1) * size);
}
