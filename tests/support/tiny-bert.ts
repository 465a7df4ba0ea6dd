import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeSafetensors } from '../../src/formats/safetensors.ts';
import { readBertConfig } from '../../src/model/bert.ts';
import type { EncoderFiles } from '../../src/model/encoder-files.ts';
import { randomBertWeights } from '../../src/model/random-bert.ts';

const between = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, nth) => String.fromCodePoint(first + nth));
const BASIC = [...between(0x21, 0x7e), ...between(0x3041, 0x3096), ...between(0x30a1, 0x30fc)];

/** A BERT with fixed random weights, whose subwords are ASCII, kana and the characters of `text`. */
export function tinyBert({ text = '', hiddenSize = 32, layers = 2 } = {}): EncoderFiles {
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
  const weights = randomBertWeights(readBertConfig(config), vocab.length);
  return {
    name: 'tiny-bert',
    files: new Map([
      ['config.json', new Blob([JSON.stringify(config)])],
      ['tokenizer_config.json', new Blob([JSON.stringify(tokenizerConfig)])],
      ['vocab.txt', new Blob([vocab.join('\n'), '\n'])],
      ['model.safetensors', writeSafetensors(weights, { format: 'pt' })],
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
