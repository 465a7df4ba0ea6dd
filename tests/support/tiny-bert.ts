import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { elementCount, writeSafetensors } from '../../src/formats/safetensors.ts';
import type { EncoderFiles } from '../../src/model/encoder-files.ts';

const between = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, nth) => String.fromCodePoint(first + nth));
const BASIC = [...between(0x21, 0x7e), ...between(0x3041, 0x3096), ...between(0x30a1, 0x30fc)];

/** A BERT with seeded random weights, whose subwords are ASCII, kana and the characters of `text`. */
export function tinyBert({ text = '', hiddenSize = 32, layers = 2, seed = 1 } = {}): EncoderFiles {
  const characters = [...new Set([...BASIC, ...text.replace(/\s/g, '')])];
  const vocab = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'].concat(
    characters,
    characters.map((character) => `##${character}`),
  );
  const config = {
    architectures: ['BertModel'],
    model_type: 'bert',
    vocab_size: vocab.length,
    hidden_size: hiddenSize,
    num_hidden_layers: layers,
    num_attention_heads: hiddenSize / 16,
    intermediate_size: hiddenSize * 4,
    hidden_act: 'gelu',
    max_position_embeddings: 512,
    type_vocab_size: 2,
    layer_norm_eps: 1e-12,
    pad_token_id: 0,
  };
  const tokenizerConfig = { tokenizer_class: 'BertTokenizer', do_lower_case: false };
  return {
    name: 'tiny-bert',
    files: new Map([
      ['config.json', new Blob([JSON.stringify(config)])],
      ['tokenizer_config.json', new Blob([JSON.stringify(tokenizerConfig)])],
      ['vocab.txt', new Blob([vocab.join('\n'), '\n'])],
      ['model.safetensors', writeSafetensors(randomWeights(config, seed), { format: 'pt' })],
    ]),
  };
}

/** Writes the files into `folder`, which it makes, and returns that path. */
export async function writeEncoder({ files }: EncoderFiles, folder: string) {
  await mkdir(folder, { recursive: true });
  for (const [name, file] of files) {
    await writeFile(join(folder, name), new Uint8Array(await file.arrayBuffer()));
  }
  return folder;
}

function randomWeights(config, seed) {
  const { hidden_size: hidden, intermediate_size: inner } = config;
  const entries = new Map();
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) | 0) / 2 ** 31;
  const add = (name, shape, spread, mean = 0) => {
    const data = Float32Array.from({ length: elementCount(shape) }, () => mean + spread * random());
    entries.set(name, { shape, data });
  };
  // No bias is 0 and no scale is 1, so that a graph which forgets one gives other vectors.
  const linear = (name, inputs, outputs) => {
    add(`${name}.weight`, [outputs, inputs], inputs ** -0.5);
    add(`${name}.bias`, [outputs], 0.1);
  };
  const norm = (name) => {
    add(`${name}.LayerNorm.weight`, [hidden], 0.1, 1);
    add(`${name}.LayerNorm.bias`, [hidden], 0.1);
  };
  add('embeddings.word_embeddings.weight', [config.vocab_size, hidden], 1);
  add('embeddings.position_embeddings.weight', [config.max_position_embeddings, hidden], 0.2);
  add('embeddings.token_type_embeddings.weight', [config.type_vocab_size, hidden], 0.2);
  norm('embeddings');
  for (let nth = 0; nth < config.num_hidden_layers; nth++) {
    const layer = `encoder.layer.${nth}`;
    for (const part of ['self.query', 'self.key', 'self.value', 'output.dense']) {
      linear(`${layer}.attention.${part}`, hidden, hidden);
    }
    norm(`${layer}.attention.output`);
    linear(`${layer}.intermediate.dense`, hidden, inner);
    linear(`${layer}.output.dense`, inner, hidden);
    norm(`${layer}.output`);
  }
  return entries;
}
