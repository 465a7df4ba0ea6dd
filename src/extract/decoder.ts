import type { Random } from '../model/random.ts';
import type { Tensor } from '../model/weights.ts';
import type { WordTraits } from './prepare.ts';
import type { Candidate, WordLabels } from './tags.ts';

/** The part of a model after the encoder's heads. Logits are [words, columns], and it may change them. */
export interface Decoder {
  readonly columns: number;
  candidates(words: WordTraits, logits: Float32Array): Candidate[];
  /** For each word, the features' log-odds for the best span that ends there. Absent with no features. */
  promise?(words: WordTraits): Float32Array;
}

export interface Lesson {
  readonly loss: number;
  /** The loss's gradient with respect to the logits. */
  readonly gradient: Float32Array;
}

export interface Learner extends Decoder {
  /** Updates any weights of its own. */
  learn(words: WordTraits, labels: WordLabels, logits: Float32Array, random: Random): Lesson;
  /** Its weights, and its optimiser's state. Both are changed in place. */
  readonly parameters: ReadonlyMap<string, Tensor>;
  readonly state: ReadonlyMap<string, Tensor>;
  /** What a model file holds of it. */
  save(): Map<string, Tensor>;
}
