/** A whole model as one graph of standard ONNX operators, for other programs to run. */
import { UserError } from '../corpus/problem.ts';
import { elementCount } from '../formats/safetensors.ts';
import { bertBlocks, defineBlocks } from '../model/bert.ts';
import {
  POSITION_TABLE,
  TRAINED_IDS,
  TRAINED_ROWS,
  TYPE_TABLE,
  WORD_TABLE,
} from '../model/embeddings.ts';
import type { Bert } from '../model/encoder.ts';
import {
  apply,
  constant,
  input,
  integers,
  scalar,
  valuesBehind,
  writeGraph,
  type Value,
} from '../model/graph.ts';
import { headsOf } from '../model/heads.ts';
import { Kernels } from '../model/kernels.ts';
import type { Weights } from '../model/weights.ts';
import type { FeatureTable } from './feature-table.ts';
import { FEATURES } from './features.ts';

/** A protobuf message ends at 2 GiB. The rest is room for the operators. */
const MAX_WEIGHT_BYTES = 2 ** 31 - 2 ** 22;
/** ONNX's numbers for these types. */
const [FLOAT, INT64] = [1, 7];
const PADDING_BIAS = 10_000;

/**
 * `lite` has only the table, and only the `crf` method has one. No input has a default value:
 * ONNX Runtime for JavaScript would silently use it in place of what it is fed.
 */
export async function standardGraph(
  bert: Bert | undefined,
  table: FeatureTable | undefined,
): Promise<Uint8Array<ArrayBuffer>> {
  const parts = [bert && atFirstSubwords(tokenLogits(bert)), table && featureLogits(table)].filter(
    (part) => part !== undefined,
  );
  const logits = parts.reduce((sum, part) => apply('Add', [sum, part]));
  logits.shape = ['batch', 'words', 'columns'];
  checkSize(logits);
  return writeGraph(new Map([[logits, 'logits']]));
}

const slice = (x: Value, axis: number, start: number, end: Value): Value =>
  apply('Slice', [x, integers([start]), end, integers([axis])]);

function tokenLogits({ config, weights }: Bert): Value {
  const ids = input('input_ids', ['batch', 'length'], true);
  const mask = input('attention_mask', ['batch', 'length'], true);
  const hidden = apply('Sub', [apply('Cast', [mask], { to: FLOAT }), scalar(1)]);
  const bias = apply('Unsqueeze', [apply('Mul', [hidden, scalar(PADDING_BIAS)]), integers([1, 2])]);
  const kernels = new Kernels(weights, bias);
  const end = apply('Add', [apply('Shape', [ids], { start: 1 }), integers([config.firstPosition])]);
  const sums = [
    apply('Gather', [constant(kernels.shape(WORD_TABLE), () => trainedWordTable(weights)), ids]),
    slice(kernels.weight(POSITION_TABLE), 0, config.firstPosition, end),
    slice(kernels.weight(TYPE_TABLE), 0, 0, integers([1])),
  ].reduce((sum, part) => apply('Add', [sum, part]));
  return defineBlocks([...bertBlocks(config), headsOf(weights)], kernels, sums);
}

async function trainedWordTable(weights: Weights): Promise<Float32Array> {
  const { data, shape } = await weights.read(WORD_TABLE);
  if (!weights.shapes.has(TRAINED_IDS)) return data;
  const rows = (await weights.read(TRAINED_ROWS)).data;
  const width = shape[1];
  (await weights.read(TRAINED_IDS)).data.forEach((id, row) =>
    data.set(rows.subarray(row * width, (row + 1) * width), id * width),
  );
  return data;
}

function atFirstSubwords(logits: Value): Value {
  const indexes = apply('Unsqueeze', [
    input('first_subwords', ['batch', 'words'], true),
    integers([2]),
  ]);
  return apply('GatherND', [logits, indexes], { batch_dims: 1 });
}

/** The hash 0 has a row of zeros, and so stands for no feature. */
function featureLogits({ columns, weights, rowStarts }: FeatureTable): Value {
  const features = input('features', ['batch', 'words', FEATURES], true);
  const rowOfHash = constant([rowStarts.length], () =>
    new Float32Array(rowStarts).map((start) => start / columns),
  );
  const rows = apply('Cast', [apply('Gather', [rowOfHash, features])], { to: INT64 });
  const table = constant([weights.length / columns, columns], () => weights);
  return apply('ReduceSum', [apply('Gather', [table, rows]), integers([2])], { keepdims: 0 });
}

function checkSize(output: Value): void {
  let bytes = 0;
  for (const { constant } of valuesBehind([output]))
    bytes += constant ? 4 * elementCount(constant.shape) : 0;
  if (bytes <= MAX_WEIGHT_BYTES) return;
  const size = (bytes / 2 ** 30).toFixed(1);
  throw new UserError({
    en: `This model's weights take ${size} GiB, and one ONNX file holds at most 2. Use a smaller encoder.`,
    ja: `このモデルの重みは ${size} GiB あり、ONNX ファイルの上限（2 GiB）を超えます。より小さいエンコーダーを使ってください。`,
  });
}
