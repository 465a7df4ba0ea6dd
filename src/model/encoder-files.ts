import { UserError } from '../corpus/problem.ts';
import { describeTokenizer, readJson, TOKENIZER_FILES } from '../tokenize/description.ts';
import { readBertConfig } from './bert.ts';
import { openWeights, weightFileAmong } from './weights.ts';

/** A pretrained encoder as Hugging Face lays it out: configuration, tokenizer and weights. */
export interface EncoderFiles {
  /** The name on the hub, or the folder's own name. */
  readonly name: string;
  /** The hub commit that the files are from. Absent for a folder, which nobody else can fetch. */
  readonly revision?: string;
  /** By file name, such as `config.json`. */
  readonly files: ReadonlyMap<string, Blob>;
}

export const CONFIG = 'config.json';

/** What an encoder needs of a folder or repository: the small files, and one file of weights. */
export function neededFiles(available: ReadonlyMap<string, unknown>): {
  settings: string[];
  weights: string;
} {
  return { settings: settingsAmong(available), weights: weightFileAmong(available) };
}

/** The names of the files that hold the configuration and the tokenizer. */
export function settingsAmong(available: ReadonlyMap<string, unknown>): string[] {
  if (!available.has(CONFIG)) {
    throw new UserError({
      en: `This is not an encoder in Hugging Face's layout: ${CONFIG} is missing.`,
      ja: `Hugging Face 形式のエンコーダーではありません。${CONFIG} がありません。`,
    });
  }
  return [...new Set([CONFIG, ...TOKENIZER_FILES])].filter((name) => available.has(name));
}

/** Refuses an architecture or a tokenizer that we cannot run. It needs no weights. */
export async function checkSettings(files: ReadonlyMap<string, Blob>): Promise<void> {
  readBertConfig(await readJson(files, CONFIG));
  await describeTokenizer(files);
}

/** `folder` holds the folder's files by name. What the encoder does not need is left out. */
export async function encoderFromFolder(
  name: string,
  folder: ReadonlyMap<string, Blob>,
): Promise<EncoderFiles> {
  const { settings, weights } = neededFiles(folder);
  const files = new Map([...settings, weights].map((file) => [file, folder.get(file)!]));
  await checkSettings(files);
  await openWeights(files);
  return { name, files };
}
