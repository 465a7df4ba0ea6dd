/**
 * A fine-tuned encoder and the features are trained apart, and their logits averaged. Trained
 * together, whichever first learns a page by heart leaves the other nothing to learn from it.
 */
import { HEADS_OUTPUT } from '../model/heads.ts';
import { weightsInMemory } from '../model/weight-views.ts';
import type { Tensor } from '../model/weights.ts';
import { CrfDecoder, TRANSITION_TABLE } from './crf-decoder.ts';
import type { Decoder } from './decoder.ts';
import { CELL_WEIGHTS } from './feature-table.ts';

type Tensors = ReadonlyMap<string, Tensor>;

export interface Blend {
  /** What a `lite` model saves. */
  readonly features: Tensors;
  readonly walls: readonly number[];
  readonly share: number;
}

/** The encoder's share of the average, for validation to choose from. The first wins a tie, or with no validation. */
export const ENCODER_SHARES = [0.25, 0.4, 0.55, 0.7, 0.85];

/** The tensors of one model that gives the average, so that nothing after training knows of blends. */
export function blendTensors({ features, share }: Blend, encoder: Tensors): Map<string, Tensor> {
  const blended = new Map([...encoder, ...features]);
  const change = (name: string, to: (value: number, at: number) => number): void => {
    const tensor = blended.get(name);
    if (tensor) blended.set(name, { shape: tensor.shape, data: tensor.data.map(to) });
  };
  const transitions = encoder.get(TRANSITION_TABLE)!.data;
  change(TRANSITION_TABLE, (value, at) => (1 - share) * value + share * transitions[at]);
  change(CELL_WEIGHTS, (value) => (1 - share) * value);
  for (const part of ['weight', 'bias'])
    change(`${HEADS_OUTPUT}.${part}`, (value) => share * value);
  return blended;
}

/** Decodes as the model of `blendTensors` does, from the logits of heads that are not yet scaled. */
export async function blendDecoder(blend: Blend, encoder: Tensors): Promise<Decoder> {
  const decoder = await CrfDecoder.load(weightsInMemory(blendTensors(blend, encoder)), blend.walls);
  return {
    columns: decoder.columns,
    promise: (words) => decoder.promise(words),
    candidates: (words, logits) =>
      decoder.candidates(
        words,
        logits.map((logit) => blend.share * logit),
      ),
  };
}
