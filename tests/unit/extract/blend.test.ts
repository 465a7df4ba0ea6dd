import { expect, test } from 'vitest';
import { blendTensors } from '../../../src/extract/blend.ts';

const tensors = (entries) =>
  new Map(Object.entries(entries).map(([name, data]) => [name, { data: Float32Array.from(data) }]));

test('a blend weighs the heads, the features and the transitions, and nothing else', () => {
  const features = tensors({
    'features.cells': [7],
    'features.weights': [4],
    'crf.transitions': [8],
  });
  const encoder = tensors({
    'features.cells': [],
    'features.weights': [],
    'crf.transitions': [-4],
    'heads.output.weight': [8],
    'heads.output.bias': [4],
    'encoder.layer.0.output.dense.bias': [5],
  });
  expect(blendTensors({ features, share: 0.25 }, encoder)).toEqual(
    tensors({
      'features.cells': [7],
      'features.weights': [3],
      'crf.transitions': [5],
      'heads.output.weight': [2],
      'heads.output.bias': [1],
      'encoder.layer.0.output.dense.bias': [5],
    }),
  );
});
