import { overlaps } from '../corpus/offsets.ts';
import type { Weights } from '../model/weights.ts';
import { Chain, CRF_COLUMNS, TRANSITIONS } from './crf.ts';
import type { Decoder } from './decoder.ts';
import { FeatureTable } from './feature-table.ts';
import type { WordTraits } from './prepare.ts';
import { taggedRanges, type Candidate, type WordSpan } from './tags.ts';

export const TRANSITION_TABLE = 'crf.transitions';
/** A second path that favours spans this much finds the doubtful ones that a low threshold admits. */
const EAGERNESS = 3;

/** Adds the features' logits to the encoder's, and decodes a CRF for each attribute. */
export class CrfDecoder implements Decoder {
  readonly columns: number;
  protected readonly table: FeatureTable;
  protected readonly walls: readonly number[];
  /** [attributes, from, to]. */
  protected readonly transitions: Float32Array;

  constructor(table: FeatureTable, transitions: Float32Array, walls: readonly number[]) {
    this.columns = table.columns;
    this.table = table;
    this.transitions = transitions;
    this.walls = walls;
  }

  static async load(saved: Weights, walls: readonly number[]): Promise<CrfDecoder> {
    const table = await FeatureTable.load(saved, walls.length * CRF_COLUMNS);
    return new CrfDecoder(table, (await saved.read(TRANSITION_TABLE)).data, walls);
  }

  candidates({ gaps, features }: WordTraits, logits: Float32Array): Candidate[] {
    this.table.addTo(logits, features);
    const chain = new Chain(gaps.length);
    return this.walls.flatMap((wall, attribute) => {
      chain.load(logits, attribute, this.transitionsOf(attribute), gaps, wall);
      const eager = taggedRanges(chain.bestPath(EAGERNESS));
      if (eager.length === 0) return [];
      const best = taggedRanges(chain.bestPath(0));
      const ranges = [
        ...best,
        ...eager.filter((range) => !best.some((kept) => overlaps(kept, range))),
      ];
      return chain
        .probabilities(ranges)
        .map((probability, index) => ({ ...ranges[index], attribute, probability }));
    });
  }

  promise({ gaps, features }: WordTraits): Float32Array {
    const logits = new Float32Array(gaps.length * this.columns);
    this.table.addTo(logits, features);
    const promises = new Float32Array(gaps.length).fill(-Infinity);
    this.walls.forEach((wall, attribute) => {
      const [oo, ob, , bo, , bi, io, , ii] = this.transitionsOf(attribute);
      let b = -Infinity;
      let i = -Infinity;
      for (let word = 0; word < gaps.length; word++) {
        const at = word * this.columns + attribute * CRF_COLUMNS;
        i = gaps[word] >= wall ? -Infinity : Math.max(b + bi, i + ii) + logits[at + 1] - oo;
        b = ob + logits[at] - oo;
        promises[word] = Math.max(promises[word], b + bo - oo, i + io - oo);
      }
    });
    return promises;
  }

  /** The probability of each span, whether or not it would be a candidate. */
  probabilities(
    { gaps, features }: WordTraits,
    logits: Float32Array,
    spans: readonly WordSpan[],
  ): number[] {
    this.table.addTo(logits, features);
    const chain = new Chain(gaps.length);
    const found = new Map<WordSpan, number>();
    for (const attribute of new Set(spans.map((span) => span.attribute))) {
      const own = spans.filter((span) => span.attribute === attribute);
      chain.load(logits, attribute, this.transitionsOf(attribute), gaps, this.walls[attribute]);
      chain.probabilities(own).forEach((probability, nth) => found.set(own[nth], probability));
    }
    return spans.map((span) => found.get(span)!);
  }

  /** Every span with at least this probability, however they overlap. */
  possibilities({ gaps, features }: WordTraits, logits: Float32Array, floor: number): Candidate[] {
    this.table.addTo(logits, features);
    const chain = new Chain(gaps.length);
    return this.walls.flatMap((wall, attribute) => {
      chain.load(logits, attribute, this.transitionsOf(attribute), gaps, wall);
      const ranges = chain.likelyRanges(floor);
      return chain
        .probabilities(ranges)
        .flatMap((probability, nth) =>
          probability >= floor ? { ...ranges[nth], attribute, probability } : [],
        );
    });
  }

  protected transitionsOf(attribute: number): Float32Array {
    return this.transitions.subarray(attribute * TRANSITIONS, (attribute + 1) * TRANSITIONS);
  }
}
