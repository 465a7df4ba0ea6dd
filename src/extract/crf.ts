/**
 * A linear-chain CRF over O, B and I for one attribute. O scores 0, so a word has two logits, for
 * B and I. A chain begins as if after O, and I never follows O.
 */
import type { Range } from '../corpus/offsets.ts';
import { ANY_TAG, B, I, O, only, TAGS } from './tags.ts';

export const CRF_COLUMNS = 2;
/** [from, to]. */
export const TRANSITIONS = TAGS * TAGS;
/** Keeps every product of exponentials finite and above zero. */
const LOGIT_LIMIT = 40;

/** Each word's probabilities of B and of I. */
export type Belief = Float32Array;

export class Chain {
  private readonly length: number;
  private readonly logits: Float64Array;
  private readonly potentials: Float64Array;
  /** Each word's forward and backward messages, and the divisor that keeps them summing to 1. */
  private readonly forward: Float64Array;
  private readonly backward: Float64Array;
  private readonly divisors: Float64Array;
  private transitions: ArrayLike<number> = [];
  private readonly moves = new Float64Array(TRANSITIONS);

  /** One chain serves each attribute of the same words in turn. */
  constructor(length: number) {
    this.length = length;
    this.logits = new Float64Array(length * CRF_COLUMNS);
    this.potentials = new Float64Array(length * CRF_COLUMNS);
    this.forward = new Float64Array(length * TAGS);
    this.backward = new Float64Array(length * TAGS);
    this.divisors = new Float64Array(length);
  }

  /** Takes one attribute's columns of `logits`. A word whose gap reaches `wall` cannot be I. */
  load(
    logits: Float32Array,
    attribute: number,
    transitions: ArrayLike<number>,
    gaps: Uint8Array,
    wall: number,
  ): void {
    const columns = logits.length / this.length;
    const clamp = (logit: number): number => Math.max(-LOGIT_LIMIT, Math.min(LOGIT_LIMIT, logit));
    for (let word = 0; word < this.length; word++) {
      const at = word * columns + attribute * CRF_COLUMNS;
      this.logits[2 * word] = clamp(logits[at]);
      this.logits[2 * word + 1] = gaps[word] >= wall ? -Infinity : clamp(logits[at + 1]);
    }
    this.transitions = transitions;
    for (let move = 0; move < TRANSITIONS; move++) this.moves[move] = Math.exp(transitions[move]);
    this.moves[O * TAGS + I] = 0;
  }

  /** The best path, by Viterbi. `eagerness` is added for each span that a path holds. */
  bestPath(eagerness: number): Uint8Array {
    const { length, logits, transitions: t } = this;
    const cameFrom = new Uint8Array(length * TAGS);
    const [oo, ob, , bo, bb, bi, io, ib, ii] = Float64Array.from(t);
    let o = 0;
    let b = -Infinity;
    let i = -Infinity;
    for (let word = 0; word < length; word++) {
      const toO = choose(cameFrom, word * TAGS + O, o + oo, b + bo, i + io);
      const toB = choose(cameFrom, word * TAGS + B, o + ob, b + bb, i + ib);
      i = choose(cameFrom, word * TAGS + I, -Infinity, b + bi, i + ii) + logits[2 * word + 1];
      b = toB + logits[2 * word] + eagerness;
      o = toO;
    }
    const path = new Uint8Array(length);
    let tag = [o, b, i].indexOf(Math.max(o, b, i));
    for (let word = length - 1; word >= 0; word--) {
      path[word] = tag;
      tag = cameFrom[word * TAGS + tag];
    }
    return path;
  }

  /** For each range, the probability of all paths that hold exactly that span. */
  probabilities(ranges: readonly Range<number>[]): number[] {
    if (ranges.length === 0) return [];
    this.exponentiate();
    this.propagate();
    const { forward, backward, divisors, potentials, moves } = this;
    return ranges.map(({ start, end }) => {
      let probability = forward[start * TAGS + B];
      let tag = B;
      for (let word = start + 1; word < end; word++) {
        probability *= (moves[tag * TAGS + I] * potentials[2 * word + 1]) / divisors[word];
        tag = I;
      }
      if (end === this.length) return probability;
      const toO = moves[tag * TAGS + O] * backward[end * TAGS + O];
      const toB = moves[tag * TAGS + B] * potentials[2 * end] * backward[end * TAGS + B];
      return (probability * (toO + toB)) / divisors[end];
    });
  }

  /** Every range that may be a span with at least this probability, and a few that are less likely. */
  likelyRanges(floor: number): Range<number>[] {
    this.exponentiate();
    this.propagate();
    const { length, forward, backward, divisors, potentials, moves } = this;
    const ranges: Range<number>[] = [];
    for (let start = 0; start < length; start++) {
      // A span is no likelier than the paths that begin as it does.
      let begun = forward[start * TAGS + B];
      for (let end = start + 1, tag = B; begun * backward[(end - 1) * TAGS + tag] >= floor; end++) {
        ranges.push({ start, end });
        if (end === length) break;
        begun *= (moves[tag * TAGS + I] * potentials[2 * end + 1]) / divisors[end];
        tag = I;
      }
    }
    return ranges;
  }

  /**
   * The negative log probability of the paths that keep to `allowed`. Adds its gradient to the
   * attribute's columns of `gradient`, and to `transitionGradient`.
   */
  loss(
    allowed: Uint8Array,
    gradient: Float32Array,
    attribute: number,
    transitionGradient: Float64Array,
  ): number {
    this.exponentiate();
    const all = this.propagate();
    this.addExpectations(1, gradient, attribute, transitionGradient);
    // Most attributes have no value in most passages, which leaves one path.
    if (allowed.indexOf(only(B)) < 0 && allowed.indexOf(ANY_TAG) < 0) {
      transitionGradient[O] -= this.length;
      return all - this.length * this.transitions[O];
    }
    const kept = this.propagate(allowed);
    this.addExpectations(-1, gradient, attribute, transitionGradient);
    return all - kept;
  }

  /** Among the paths that keep to `allowed`, or among all. */
  belief(allowed?: Uint8Array): Belief {
    const belief = new Float32Array(this.length * CRF_COLUMNS);
    this.exponentiate();
    this.propagate(allowed);
    this.addExpectations(1, belief, 0, new Float64Array(TRANSITIONS));
    return belief;
  }

  /** Adds the gradient of the cross-entropy with a belief to the attribute's columns. */
  pullTowards(belief: Belief, gradient: Float32Array, attribute: number): void {
    const columns = gradient.length / this.length;
    this.belief().forEach((own, at) => {
      gradient[(at >> 1) * columns + attribute * CRF_COLUMNS + (at & 1)] += own - belief[at];
    });
  }

  private exponentiate(): void {
    for (let at = 0; at < this.logits.length; at++) this.potentials[at] = Math.exp(this.logits[at]);
  }

  /** The forward and backward passes. Gives the log of the summed weight of the allowed paths. */
  private propagate(allowed?: Uint8Array): number {
    const { length, potentials, forward, backward, divisors } = this;
    const [oo, ob, , bo, bb, bi, io, ib, ii] = this.moves;
    let [o, b, i] = [1, 0, 0];
    let [logTotal, total] = [0, 1];
    for (let word = 0; word < length; word++) {
      const tags = allowed ? allowed[word] : ANY_TAG;
      const toO = tags & 1 ? o * oo + b * bo + i * io : 0;
      const toB = tags & 2 ? (o * ob + b * bb + i * ib) * potentials[2 * word] : 0;
      const toI = tags & 4 ? (b * bi + i * ii) * potentials[2 * word + 1] : 0;
      const divisor = (divisors[word] = toO + toB + toI);
      o = forward[word * TAGS] = toO / divisor;
      b = forward[word * TAGS + 1] = toB / divisor;
      i = forward[word * TAGS + 2] = toI / divisor;
      total *= divisor;
      if (total > 1e200 || total < 1e-200) [logTotal, total] = [logTotal + Math.log(total), 1];
    }
    o = b = i = 1;
    for (let word = length - 1; word >= 0; word--) {
      const tags = allowed ? allowed[word] : ANY_TAG;
      const viaO = (backward[word * TAGS] = tags & 1 ? o : 0) / divisors[word];
      const viaB =
        ((backward[word * TAGS + 1] = tags & 2 ? b : 0) * potentials[2 * word]) / divisors[word];
      const viaI =
        ((backward[word * TAGS + 2] = tags & 4 ? i : 0) * potentials[2 * word + 1]) /
        divisors[word];
      o = oo * viaO + ob * viaB;
      b = bo * viaO + bb * viaB + bi * viaI;
      i = io * viaO + ib * viaB + ii * viaI;
    }
    return logTotal + Math.log(total);
  }

  /** Adds how often the paths of the last `propagate` are expected to use each tag and move. */
  private addExpectations(
    sign: number,
    gradient: Float32Array,
    attribute: number,
    transitionGradient: Float64Array,
  ): void {
    const { length, potentials, forward, backward, divisors } = this;
    const columns = gradient.length / length;
    const counts = new Float64Array(TRANSITIONS);
    let [o, b, i] = [1, 0, 0];
    for (let word = 0; word < length; word++) {
      const at = word * TAGS;
      const viaO = backward[at] / divisors[word];
      const viaB = (backward[at + 1] * potentials[2 * word]) / divisors[word];
      const viaI = (backward[at + 2] * potentials[2 * word + 1]) / divisors[word];
      counts[0] += o * viaO;
      counts[1] += o * viaB;
      counts[3] += b * viaO;
      counts[4] += b * viaB;
      counts[5] += b * viaI;
      counts[6] += i * viaO;
      counts[7] += i * viaB;
      counts[8] += i * viaI;
      o = forward[at];
      b = forward[at + 1];
      i = forward[at + 2];
      gradient[word * columns + attribute * CRF_COLUMNS] += sign * b * backward[at + 1];
      gradient[word * columns + attribute * CRF_COLUMNS + 1] += sign * i * backward[at + 2];
    }
    for (let move = 0; move < TRANSITIONS; move++) {
      transitionGradient[move] += sign * counts[move] * this.moves[move];
    }
  }
}

/** The best of three scores, the earliest among equals. Notes its tag in `tags[at]`. */
function choose(tags: Uint8Array, at: number, fromO: number, fromB: number, fromI: number): number {
  if (fromO >= fromB && fromO >= fromI) return fromO;
  tags[at] = fromB >= fromI ? B : I;
  return fromB >= fromI ? fromB : fromI;
}
