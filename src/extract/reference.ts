import type { Tensor } from '../model/weights.ts';
import type { Learner, Lesson } from './decoder.ts';
import type { WordTraits } from './prepare.ts';
import { Gap } from './reading.ts';
import {
  allowTags,
  B,
  I,
  O,
  only,
  taggedRanges,
  TAGS,
  type Candidate,
  type WordLabels,
} from './tags.ts';

/** The reference pipeline's cross-entropy and greedy decoding. It has no weights of its own. */
export class ReferenceDecoder implements Learner {
  readonly columns: number;
  readonly parameters = new Map<string, Tensor>();
  readonly state = new Map<string, Tensor>();
  private readonly attributes: number;

  constructor(attributes: number) {
    this.attributes = attributes;
    this.columns = attributes * TAGS;
  }

  candidates({ gaps }: WordTraits, logits: Float32Array): Candidate[] {
    const shares = softmaxRows(logits, TAGS);
    const tags = new Uint8Array(gaps.length);
    return Array.from({ length: this.attributes }, (_, attribute) => {
      const at = (word: number, tag: number): number =>
        word * this.columns + attribute * TAGS + tag;
      for (let word = 0; word < gaps.length; word++) {
        const tag = logits[at(word, B)] > logits[at(word, O)] ? B : O;
        const mayGoOn = gaps[word] !== Gap.line && word > 0 && tags[word - 1] !== O;
        tags[word] = mayGoOn && logits[at(word, I)] > logits[at(word, tag)] ? I : tag;
      }
      return taggedRanges(tags).map(({ start, end }) => {
        let probability = 1;
        for (let word = start; word < end; word++) probability *= shares[at(word, tags[word])];
        return { attribute, start, end, probability };
      });
    }).flat();
  }

  /** The loss is summed over words and averaged over attributes. */
  learn({ gaps }: WordTraits, labels: WordLabels, logits: Float32Array): Lesson {
    const shares = softmaxRows(logits, TAGS);
    const gradient = new Float32Array(logits.length);
    const allowed = new Uint8Array(gaps.length);
    let loss = 0;
    for (let attribute = 0; attribute < this.attributes; attribute++) {
      allowTags(allowed, labels, attribute);
      for (let word = 0; word < gaps.length; word++) {
        const at = word * this.columns + attribute * TAGS;
        const kept = (tag: number): number => (allowed[word] & only(tag) ? shares[at + tag] : 0);
        const total = kept(O) + kept(B) + kept(I);
        loss -= Math.log(total) / this.attributes;
        for (let tag = 0; tag < TAGS; tag++) {
          gradient[at + tag] = (shares[at + tag] - kept(tag) / total) / this.attributes;
        }
      }
    }
    return { loss, gradient };
  }

  save(): Map<string, Tensor> {
    return new Map();
  }
}

/** Softmax over each run of `size` logits. */
export function softmaxRows(logits: Float32Array, size: number): Float64Array {
  const shares = new Float64Array(logits.length);
  for (let start = 0; start < logits.length; start += size) {
    let [top, total] = [-Infinity, 0];
    for (let at = start; at < start + size; at++) top = Math.max(top, logits[at]);
    for (let at = start; at < start + size; at++) total += shares[at] = Math.exp(logits[at] - top);
    for (let at = start; at < start + size; at++) shares[at] /= total;
  }
  return shares;
}
