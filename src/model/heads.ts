/** Heads turn token states into logits, [batch, length, columns]. */
import type { Block } from './bert.ts';
import { constant } from './graph.ts';
import { addBias, project, relu, scale } from './operations.ts';
import type { Weights } from './weights.ts';

export const HEADS_OUTPUT = 'heads.output';
export const HEADS_HIDDEN = 'heads.hidden';

/** Every attribute in one matrix product. */
const linearHeads: Block = {
  prefix: 'heads.',
  kind: 'heads',
  define: (kernels, states) => kernels.linear(kernels.dropout(states, 'heads'), HEADS_OUTPUT),
};

/**
 * The reference pipeline's Linear, ReLU, Linear for each attribute. The first layers are stacked.
 * The second ones lie on the diagonal of one matrix, [attributes × 3, attributes × width].
 */
const twoLayerHeads: Block = {
  prefix: 'heads.',
  kind: 'heads',
  define(kernels, states) {
    const hidden = relu(kernels.linear(kernels.dropout(states, 'heads'), HEADS_HIDDEN));
    const shape = kernels.shape(`${HEADS_OUTPUT}.weight`);
    const ones = new Float32Array(3 * kernels.shape(`${HEADS_HIDDEN}.weight`)[1]).fill(1);
    const diagonal = constant(shape, () => onDiagonal(Array(shape[0] / 3).fill(ones)));
    const weight = scale(kernels.weight(`${HEADS_OUTPUT}.weight`), diagonal);
    const bias = kernels.weight(`${HEADS_OUTPUT}.bias`);
    return addBias(project(hidden, weight, shape), bias, shape[0]);
  },
};

/** Lays one [3, width] matrix for each attribute along a diagonal. */
export function onDiagonal(matrices: readonly Float32Array[]): Float32Array {
  const width = matrices[0].length / 3;
  const columns = matrices.length * width;
  const joined = new Float32Array(matrices.length * 3 * columns);
  matrices.forEach((matrix, attribute) => {
    for (let tag = 0; tag < 3; tag++) {
      const row = matrix.subarray(tag * width, (tag + 1) * width);
      joined.set(row, (attribute * 3 + tag) * columns + attribute * width);
    }
  });
  return joined;
}

export function headsOf(weights: Weights): Block {
  return weights.shapes.has(`${HEADS_HIDDEN}.weight`) ? twoLayerHeads : linearHeads;
}
