/**
 * A model file is a safetensors file. Its metadata holds the manifest, and its tensors are what
 * training made. An encoder that cannot be fetched by name is held too, a byte tensor for each file.
 */
import { UserError } from '../corpus/problem.ts';
import { readSafetensors, writeSafetensors } from '../formats/safetensors.ts';
import type { EncoderFiles } from './encoder-files.ts';
import { FORMAT_VERSION, readManifest, type Manifest } from './manifest.ts';
import { weightsOf, type Tensor, type Weights } from './weights.ts';

export const MODEL_EXTENSION = '.shinra-model';
const MANIFEST = 'shinra-studio';
const ENCODER_FILE = 'encoder/';

export interface Model {
  readonly manifest: Manifest;
  readonly file: Blob;
}

export interface ModelContents {
  readonly weights: Weights;
  /** Absent for `lite`, and for an encoder from the hub. */
  readonly encoder?: EncoderFiles;
}

export function packModel(
  description: Omit<Manifest, 'formatVersion' | 'id' | 'createdAt'>,
  tensors: ReadonlyMap<string, Tensor>,
  encoder?: EncoderFiles,
): Model {
  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    id: crypto.randomUUID(),
    createdAt: new Date().toISOString(),
    ...description,
  };
  const held = encoder && !encoder.revision ? [...encoder.files] : [];
  const files = held.map(([name, data]) => [ENCODER_FILE + name, { data }] as const);
  const metadata = { [MANIFEST]: JSON.stringify(manifest) };
  return { manifest, file: writeSafetensors([...tensors, ...files], metadata) };
}

/** Reads the header alone, which also shows whether the file is cut short. */
export async function openModel(file: Blob): Promise<Model> {
  let json: unknown;
  try {
    json = JSON.parse((await readSafetensors(file)).metadata[MANIFEST]);
  } catch (error) {
    const cause = error instanceof UserError ? error.text : { en: '', ja: '' };
    throw new UserError({
      en: `This is not a whole Shinra Studio model file. ${cause.en}`.trim(),
      ja: `Shinra Studio のモデルファイルとして読めません。${cause.ja}`,
    });
  }
  return { manifest: readManifest(json), file };
}

export async function unpackModel({ manifest, file }: Model): Promise<ModelContents> {
  const { tensors } = await readSafetensors(file);
  const files = new Map<string, Blob>();
  for (const [name, { bytes }] of tensors) {
    if (name.startsWith(ENCODER_FILE)) files.set(name.slice(ENCODER_FILE.length), bytes);
  }
  const encoder = files.size > 0 ? { name: manifest.encoder.name, files } : undefined;
  return { weights: weightsOf(tensors), encoder };
}
