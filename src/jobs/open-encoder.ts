import { readBertConfig } from '../model/bert.ts';
import { CONFIG, type EncoderFiles } from '../model/encoder-files.ts';
import type { Bert } from '../model/encoder.ts';
import { READY_GRAPH, readyGraphLength } from '../model/ready-graph.ts';
import { requireBert } from '../model/shapes.ts';
import { withBertNames } from '../model/weight-views.ts';
import { openWeights } from '../model/weights.ts';
import { readJson } from '../tokenize/description.ts';
import { liteTokenizer } from '../tokenize/lite.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';
import type { Host } from './job.ts';

export interface OpenEncoder {
  readonly tokenizer: Tokenizer;
  /** Both are absent for `lite`. */
  readonly maxLength?: number;
  readonly bert?: Bert;
}

/** Without files, this is `lite`. Weights are read only when they are used. */
export async function openEncoder(
  encoder: EncoderFiles | undefined,
  host: Host,
): Promise<OpenEncoder> {
  if (!encoder) return { tokenizer: liteTokenizer };
  const bert = await openBert(encoder);
  return {
    tokenizer: await tokenizerOf(encoder, host, 'ours'),
    maxLength: bert.config.maxLength,
    bert,
  };
}

/** The encoder of a model that was trained elsewhere. A ready ONNX graph has no `bert`. */
export async function openImportedEncoder(encoder: EncoderFiles, host: Host): Promise<OpenEncoder> {
  const tokenizer = await tokenizerOf(encoder, host, 'theirs');
  if (encoder.files.has(READY_GRAPH))
    return { tokenizer, maxLength: readyGraphLength(await readJson(encoder.files, CONFIG)) };
  const bert = await openBert(encoder);
  return { tokenizer, maxLength: bert.config.maxLength, bert };
}

export async function openBert({ files }: EncoderFiles): Promise<Bert> {
  const config = readBertConfig(await readJson(files, CONFIG));
  const weights = withBertNames(await openWeights(files));
  requireBert(weights, config);
  return { config, weights };
}

/** The code is loaded only now, as `lite` needs none of it. */
async function tokenizerOf(
  { files }: EncoderFiles,
  host: Host,
  subwords: 'ours' | 'theirs',
): Promise<Tokenizer> {
  const { loadTokenizer } = await import('../tokenize/load.ts');
  return loadTokenizer(files, (name) => host.dictionaryFile(name), subwords);
}
