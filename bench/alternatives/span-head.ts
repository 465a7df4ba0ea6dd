// Span classification: every short run of words is scored for every attribute, so values can nest.
import type { Learner, Lesson } from '../../src/extract/decoder.ts';
import type { WordTraits } from '../../src/extract/prepare.ts';
import { Gap } from '../../src/extract/reading.ts';
import type { Candidate, WordLabels } from '../../src/extract/tags.ts';
import { randomTensor } from '../../src/model/random-bert.ts';
import { seededRandom } from '../../src/model/random.ts';
import type { Tensor } from '../../src/model/weights.ts';

const HIDDEN = 96;
const MOST_WORDS = 12;
const RATE = 0.05;
const FIRST_BIAS = -7;

/** The encoder's heads give each word a vector as a span's first word, and one as its last. */
export class SpanHead implements Learner {
  readonly columns = 2 * HIDDEN;
  readonly parameters: Map<string, Tensor>;
  readonly state = new Map<string, Tensor>();
  private readonly attributes: number;
  /** A vector for each length, a vector for each attribute, and the attributes' biases. */
  private readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly hidden = new Float32Array(HIDDEN);

  constructor(attributes: number) {
    this.attributes = attributes;
    const vectors = (MOST_WORDS + attributes) * HIDDEN;
    const all = randomTensor([vectors + attributes], 0.1, seededRandom());
    this.weights = all.data.fill(FIRST_BIAS, vectors);
    this.squares = new Float32Array(all.data.length).fill(0.1);
    this.parameters = new Map([['spans', all]]);
  }

  candidates({ gaps }: WordTraits, logits: Float32Array): Candidate[] {
    const found: Candidate[] = [];
    this.scoreAll(gaps, logits, (start, end, attribute, probability) => {
      if (probability > 0.05) found.push({ start, end, attribute, probability });
    });
    // Values of one attribute may nest, but not cross.
    const crosses = (a: Candidate, b: Candidate): boolean =>
      a.start < b.start && b.start < a.end && a.end < b.end;
    return found.filter(
      (a) =>
        !found.some(
          (b) =>
            b.attribute === a.attribute &&
            b.probability > a.probability &&
            (crosses(a, b) || crosses(b, a)),
        ),
    );
  }

  learn({ gaps }: WordTraits, { spans }: WordLabels, logits: Float32Array): Lesson {
    const { weights, hidden } = this;
    const keyOf = (start: number, end: number, attribute: number): number =>
      (start * gaps.length + end) * this.attributes + attribute;
    const right = new Set(spans.map(({ start, end, attribute }) => keyOf(start, end, attribute)));
    const gradient = new Float32Array(logits.length);
    const own = new Float32Array(weights.length);
    let loss = 0;
    this.scoreAll(gaps, logits, (start, end, attribute, probability) => {
      const error = probability - Number(right.has(keyOf(start, end, attribute)));
      if (Math.abs(error) < 1e-3) return;
      loss -= Math.log(Math.max(1 - Math.abs(error), 1e-9));
      own[weights.length - this.attributes + attribute] += error;
      for (let at = 0; at < HIDDEN; at++) {
        if (hidden[at] === 0) continue;
        const slope = error * weights[(MOST_WORDS + attribute) * HIDDEN + at];
        own[(MOST_WORDS + attribute) * HIDDEN + at] += error * hidden[at];
        own[(end - start - 1) * HIDDEN + at] += slope;
        gradient[start * this.columns + at] += slope;
        gradient[(end - 1) * this.columns + HIDDEN + at] += slope;
      }
    });
    own.forEach(
      (slope, at) => (weights[at] -= (RATE * slope) / Math.sqrt((this.squares[at] += slope ** 2))),
    );
    return { loss, gradient };
  }

  save(): Map<string, Tensor> {
    return this.parameters;
  }

  private scoreAll(
    gaps: Uint8Array,
    logits: Float32Array,
    visit: (start: number, end: number, attribute: number, probability: number) => void,
  ): void {
    const { weights, hidden, columns, attributes } = this;
    for (let start = 0; start < gaps.length; start++) {
      for (let last = start; last < Math.min(start + MOST_WORDS, gaps.length); last++) {
        if (last > start && gaps[last] >= Gap.block) break;
        for (let at = 0; at < HIDDEN; at++) {
          const ends = logits[start * columns + at] + logits[last * columns + HIDDEN + at];
          hidden[at] = Math.max(0, ends + weights[(last - start) * HIDDEN + at]);
        }
        for (let attribute = 0; attribute < attributes; attribute++) {
          let score = weights[weights.length - attributes + attribute];
          const row = (MOST_WORDS + attribute) * HIDDEN;
          for (let at = 0; at < HIDDEN; at++) score += hidden[at] * weights[row + at];
          visit(start, last + 1, attribute, 1 / (1 + Math.exp(-score)));
        }
      }
    }
  }
}
