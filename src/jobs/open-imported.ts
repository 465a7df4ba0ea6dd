import { CONFIG, type EncoderFiles } from '../model/encoder-files.ts';
import { READY_GRAPH, readyGraphLength } from '../model/ready-graph.ts';
import { readJson } from '../tokenize/description.ts';
import type { Host } from './job.ts';
import { openBert, type OpenEncoder } from './open-encoder.ts';

/** The encoder of a model that was trained elsewhere. A ready ONNX graph has no `bert`. */
export async function openImportedEncoder(encoder: EncoderFiles, host: Host): Promise<OpenEncoder> {
  const { files } = encoder;
  const { loadTokenizer } = await import('../tokenize/load.ts');
  const tokenizer = await loadTokenizer(files, (name) => host.dictionaryFile(name), 'theirs');
  if (files.has(READY_GRAPH))
    return { tokenizer, maxLength: readyGraphLength(await readJson(files, CONFIG)) };
  const bert = await openBert(encoder);
  return { tokenizer, maxLength: bert.config.maxLength, bert };
}
