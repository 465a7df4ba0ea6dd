import { readBertConfig } from '../model/bert.ts';
import { CONFIG, type EncoderFiles } from '../model/encoder-files.ts';
import { READY_GRAPH, readyGraphLength } from '../model/ready-graph.ts';
import { withBertNames } from '../model/weight-views.ts';
import { openWeights } from '../model/weights.ts';
import { readJson } from '../tokenize/description.ts';
import type { Host } from './job.ts';
import type { OpenEncoder } from './open-encoder.ts';

/** The encoder of a model that was trained elsewhere. A ready ONNX graph has no `bert`. */
export async function openImportedEncoder(
  { files }: EncoderFiles,
  host: Host,
): Promise<OpenEncoder> {
  const { loadTokenizer } = await import('../tokenize/load.ts');
  const tokenizer = await loadTokenizer(files, (name) => host.dictionaryFile(name), 'theirs');
  const json = await readJson(files, CONFIG);
  if (files.has(READY_GRAPH)) return { tokenizer, maxLength: readyGraphLength(json) };
  const config = readBertConfig(json);
  const weights = withBertNames(await openWeights(files));
  return { tokenizer, maxLength: config.maxLength, bert: { config, weights } };
}
