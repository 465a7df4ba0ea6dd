/** Weights that were trained elsewhere, rearranged into an encoder and our heads. */
import { UserError } from '../corpus/problem.ts';
import { shownJson } from '../formats/json-values.ts';
import {
  readFloats,
  writeSafetensors,
  type SafetensorsEntry,
  type StoredTensor,
} from '../formats/safetensors.ts';
import { readJson } from '../tokenize/description.ts';
import { readBertConfig } from './bert.ts';
import { POSITION_TABLE, WORD_TABLE } from './embeddings.ts';
import { checkSettings, CONFIG, settingsAmong, type EncoderFiles } from './encoder-files.ts';
import { HEADS_HIDDEN, HEADS_OUTPUT, onDiagonal } from './heads.ts';
import { requireBert, requireLinear, requireShape } from './shapes.ts';
import { withBertNames } from './weight-views.ts';
import { SAFETENSORS, weightsOf, type Tensor, type Weights } from './weights.ts';

type Stored = ReadonlyMap<string, StoredTensor>;

/** Early checkpoints saved each head's hidden layer but never used it, so both have the same keys. */
export const HEAD_KINDS = ['two-layer', 'linear'] as const;
export type HeadKind = (typeof HEAD_KINDS)[number];

/** Two-layer heads take memory by the square of their number. SHINRA's categories have dozens. */
const MAX_HEADS = 200;
const MATRIX = [undefined, undefined];
const ENCODER_TENSOR = /(?:^|\.)(?:embeddings|encoder\.layer)\..*(?:weight|bias|gamma|beta)$/;
const LAYER_TENSOR = /^encoder\.layer\.\d+\.attention\.self\.query\.weight$/;

/** How many attributes a reference checkpoint has heads for: 0 for any other weights. */
export function countHeads(tensors: Stored): number {
  const { shapes } = withBertNames(weightsOf(tensors));
  let count = 0;
  while (shapes.get(`classifiers.${count}.weight`)?.[0] === 3) count++;
  return count;
}

export async function referenceHeads(
  tensors: Stored,
  kind: HeadKind,
): Promise<Map<string, Tensor>> {
  const weights = withBertNames(weightsOf(tensors));
  const count = countHeads(tensors);
  if (count > MAX_HEADS) {
    throw new UserError({
      en: `The checkpoint has ${count} heads, and at most ${MAX_HEADS} are read.`,
      ja: `チェックポイントのヘッドが ${count} 個あります。読み込めるのは ${MAX_HEADS} 個までです。`,
    });
  }
  const width = widthOf(weights);
  for (let nth = 0; nth < count; nth++) {
    requireLinear(weights, `classifiers.${nth}`, width, 3);
    if (kind === 'two-layer') requireLinear(weights, `output_layer.${nth}`, width, width);
  }
  const ofEach = (layer: string, part: string): Promise<Tensor[]> =>
    Promise.all(Array.from({ length: count }, (_, nth) => weights.read(`${layer}.${nth}.${part}`)));
  const outputs = await ofEach('classifiers', 'weight');
  const heads = new Map([[`${HEADS_OUTPUT}.bias`, stack(await ofEach('classifiers', 'bias'))]]);
  if (kind === 'linear') return heads.set(`${HEADS_OUTPUT}.weight`, stack(outputs));
  return heads
    .set(`${HEADS_HIDDEN}.weight`, stack(await ofEach('output_layer', 'weight')))
    .set(`${HEADS_HIDDEN}.bias`, stack(await ofEach('output_layer', 'bias')))
    .set(`${HEADS_OUTPUT}.weight`, {
      shape: outputs[0].shape.map((size) => size * outputs.length),
      data: onDiagonal(outputs.map(({ data }) => data)),
    });
}

export async function classifierHeads(tensors: Stored): Promise<Map<string, Tensor>> {
  const weights = withBertNames(weightsOf(tensors));
  requireLinear(weights, 'classifier', widthOf(weights));
  return new Map([
    [`${HEADS_OUTPUT}.weight`, await weights.read('classifier.weight')],
    [`${HEADS_OUTPUT}.bias`, await weights.read('classifier.bias')],
  ]);
}

function widthOf(weights: Weights): number {
  return requireShape(weights, WORD_TABLE, MATRIX)[1];
}

function stack(tensors: readonly Tensor[]): Tensor {
  const [rows, ...row] = tensors[0].shape;
  const data = new Float32Array(tensors.length * tensors[0].data.length);
  tensors.forEach((tensor, nth) => data.set(tensor.data, nth * tensor.data.length));
  return { shape: [tensors.length * rows, ...row], data };
}

/** The encoder within `tensors`, with the configuration and tokenizer of `base`. */
export async function encoderWithin(tensors: Stored, base: EncoderFiles): Promise<EncoderFiles> {
  const files = new Map(settingsAmong(base.files).map((name) => [name, base.files.get(name)!]));
  await checkSettings(files);
  checkFit(withBertNames(weightsOf(tensors)), await readJson(files, CONFIG), base.name);
  const entries = new Map<string, SafetensorsEntry>();
  for (const [name, tensor] of tensors) {
    if (!ENCODER_TENSOR.test(name)) continue;
    const { shape, type, bytes, strides } = tensor;
    await readFloats({ ...tensor, strides: undefined }, 0, 0); // refuses quantised weights
    entries.set(
      name,
      strides ? { shape, data: await readFloats(tensor) } : { shape, type, data: bytes },
    );
  }
  return { name: base.name, files: files.set(SAFETENSORS, writeSafetensors(entries)) };
}

/** With another encoder's settings the model could run, and be wrong. */
function checkFit(weights: Weights, json: unknown, encoder: string): void {
  const config = readBertConfig(json);
  const [subwords, width] = requireShape(weights, WORD_TABLE, MATRIX);
  const sizes = {
    vocab_size: subwords,
    hidden_size: width,
    max_position_embeddings: requireShape(weights, POSITION_TABLE, MATRIX)[0],
    num_hidden_layers: [...weights.shapes.keys()].filter((name) => LAYER_TENSOR.test(name)).length,
  };
  for (const [field, found] of Object.entries(sizes)) {
    const stated = shownJson((json as Record<string, unknown>)[field] ?? found, 20);
    if (stated === String(found)) continue;
    throw new UserError({
      en: `The weights were not trained from ${encoder}: its ${field} is ${stated}, and theirs is ${found}. Name the encoder that they started from.`,
      ja: `この重みは ${encoder} から学習したものではありません（${field} が ${stated} ではなく ${found}）。元のエンコーダーを指定してください。`,
    });
  }
  requireBert(weights, config);
}
