/** Weights that do not fit their configuration fail deep in the runtime, or give noise. */
import { UserError } from '../corpus/problem.ts';
import type { BertConfig } from './bert.ts';
import { POSITION_TABLE, TYPE_TABLE, WORD_TABLE } from './embeddings.ts';
import { HEADS_HIDDEN, HEADS_OUTPUT } from './heads.ts';
import { missingTensor, type Weights } from './weights.ts';

/** A size that is undefined may be any. */
type Shape = readonly (number | undefined)[];

/** Fewer tokens leave a passage no room beside the opening and closing ones. */
const LEAST_LENGTH = 8;

export function requireShape({ shapes }: Weights, name: string, wanted: Shape): readonly number[] {
  const shape = shapes.get(name);
  if (!shape) throw missingTensor(name);
  const fits = (size: number, axis: number): boolean => size > 0 && size === (wanted[axis] ?? size);
  if (shape.length === wanted.length && shape.every(fits)) return shape;
  const [is, should] = [shape.slice(0, 8), wanted].map((sizes) =>
    sizes.map((size) => size ?? 'n').join(' × '),
  );
  throw new UserError({
    en: `The weights do not fit the model: ${name} is ${is}, and should be ${should}.`,
    ja: `重みがモデルと合いません。${name} の形は ${should} のはずですが、${is} です。`,
  });
}

/** A dense layer's weight and bias. Gives the number of its outputs. */
export function requireLinear(
  weights: Weights,
  name: string,
  inputs: number,
  outputs?: number,
): number {
  const [rows] = requireShape(weights, `${name}.weight`, [outputs, inputs]);
  return requireShape(weights, `${name}.bias`, [rows])[0];
}

export function requireHeads(weights: Weights, width: number, columns: number): void {
  const hasHidden = weights.shapes.has(`${HEADS_HIDDEN}.weight`);
  const inputs = hasHidden
    ? requireLinear(weights, HEADS_HIDDEN, width, (columns / 3) * width)
    : width;
  requireLinear(weights, HEADS_OUTPUT, inputs, columns);
}

export function requireBert(weights: Weights, config: BertConfig): void {
  const { width, layers, heads, firstPosition, maxLength } = config;
  const requireNorm = (name: string): void => {
    for (const part of ['weight', 'bias'])
      requireShape(weights, `${name}.LayerNorm.${part}`, [width]);
  };
  const [positions] = requireShape(weights, POSITION_TABLE, [undefined, width]);
  if (width % heads !== 0 || maxLength < LEAST_LENGTH || firstPosition + maxLength > positions) {
    throw new UserError({
      en: 'num_attention_heads or max_position_embeddings in config.json does not fit the weights.',
      ja: 'config.json の num_attention_heads または max_position_embeddings が重みと合いません。',
    });
  }
  for (const table of [WORD_TABLE, TYPE_TABLE]) requireShape(weights, table, [undefined, width]);
  requireNorm('embeddings');
  for (let nth = 0; nth < layers; nth++) {
    const layer = `encoder.layer.${nth}`;
    for (const part of ['self.query', 'self.key', 'self.value', 'output.dense'])
      requireLinear(weights, `${layer}.attention.${part}`, width, width);
    const expanded = requireLinear(weights, `${layer}.intermediate.dense`, width);
    requireLinear(weights, `${layer}.output.dense`, expanded, width);
    requireNorm(`${layer}.attention.output`);
    requireNorm(`${layer}.output`);
  }
}
