import { elementCount } from '../formats/safetensors.ts';
import type { BertConfig } from './bert.ts';
import { POSITION_TABLE, TYPE_TABLE, WORD_TABLE } from './embeddings.ts';
import { seededRandom, type Random } from './random.ts';
import type { Tensor } from './weights.ts';

/** Uniform between `-limit` and `limit`. */
export function randomTensor(shape: readonly number[], limit: number, random: Random): Tensor {
  const data = new Float32Array(elementCount(shape));
  for (let at = 0; at < data.length; at++) data[at] = (2 * random() - 1) * limit;
  return { shape, data };
}

/** Weights that are the same everywhere and mean nothing, for checking and timing a device. */
export function randomBertWeights(config: BertConfig, vocabulary: number): Map<string, Tensor> {
  const { width } = config;
  const random = seededRandom();
  const tensors = new Map<string, Tensor>();
  const linear = (name: string, outputs: number, inputs: number): void => {
    tensors.set(`${name}.weight`, randomTensor([outputs, inputs], Math.sqrt(3 / inputs), random));
    tensors.set(`${name}.bias`, randomTensor([outputs], 0.1, random));
  };
  const normalization = (name: string): void => {
    const { shape, data } = randomTensor([width], 0.2, random);
    tensors.set(`${name}.LayerNorm.weight`, { shape, data: data.map((value) => 1 + value) });
    tensors.set(`${name}.LayerNorm.bias`, randomTensor([width], 0.1, random));
  };
  tensors.set(WORD_TABLE, randomTensor([vocabulary, width], 1, random));
  tensors.set(
    POSITION_TABLE,
    randomTensor([config.firstPosition + config.maxLength, width], 1, random),
  );
  tensors.set(TYPE_TABLE, randomTensor([2, width], 1, random));
  normalization('embeddings');
  for (let layer = 0; layer < config.layers; layer++) {
    const prefix = `encoder.layer.${layer}`;
    for (const name of ['self.query', 'self.key', 'self.value', 'output.dense']) {
      linear(`${prefix}.attention.${name}`, width, width);
    }
    normalization(`${prefix}.attention.output`);
    linear(`${prefix}.intermediate.dense`, 4 * width, width);
    linear(`${prefix}.output.dense`, width, 4 * width);
    normalization(`${prefix}.output`);
  }
  return tensors;
}
