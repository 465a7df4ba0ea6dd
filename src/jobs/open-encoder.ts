import { readBertConfig } from '../model/bert.ts';
import type { EncoderFiles } from '../model/encoder-files.ts';
import type { Bert } from '../model/encoder.ts';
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
  const { files } = encoder;
  const { loadTokenizer } = await import('../tokenize/load.ts');
  const bert = await openBert(encoder);
  return {
    tokenizer: await loadTokenizer(files, (name) => host.dictionaryFile(name)),
    maxLength: bert.config.maxLength,
    bert,
  };
}

export async function openBert({ files }: EncoderFiles): Promise<Bert> {
  const config = readBertConfig(await readJson(files, 'config.json'));
  const weights = withBertNames(await openWeights(files));
  requireBert(weights, config);
  return { config, weights };
}
