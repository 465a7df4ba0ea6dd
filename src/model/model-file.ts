/**
 * A model file is a safetensors file. Its metadata holds the manifest, and its tensors are what
 * training made. An encoder that cannot be fetched by name is held too, a byte tensor for each file.
 * The last tensor is a checksum of every byte before it, the header included.
 */
import { UserError } from '../corpus/problem.ts';
import {
  readSafetensors,
  writeSafetensors,
  type SafetensorsEntry,
} from '../formats/safetensors.ts';
import { checksum, CHECKSUM_BYTES } from './checksum.ts';
import type { EncoderFiles } from './encoder-files.ts';
import { FORMAT_VERSION, readManifest, type Manifest } from './manifest.ts';
import { weightsOf, type Weights } from './weights.ts';

export const MODEL_EXTENSION = '.shinra-model';
const MANIFEST = 'shinra-studio';
const ENCODER_FILE = 'encoder/';
const CHECKSUM = 'checksum';

export interface Model {
  readonly manifest: Manifest;
  readonly file: Blob;
}

export interface ModelContents {
  readonly weights: Weights;
  /** Absent for `lite`, and for an encoder from the hub. */
  readonly encoder?: EncoderFiles;
}

type Description = Omit<Manifest, 'formatVersion' | 'id' | 'createdAt'>;

export async function packModel(
  description: Description,
  tensors: ReadonlyMap<string, SafetensorsEntry>,
  encoder?: EncoderFiles,
): Promise<Model> {
  const manifest: Manifest = {
    ...description,
    formatVersion: FORMAT_VERSION,
    id: crypto.randomUUID(),
    createdAt: new Date().toISOString(),
  };
  const held = encoder && !encoder.revision ? [...encoder.files] : [];
  const files = held.map(([name, data]) => [ENCODER_FILE + name, { data }] as const);
  const metadata = { [MANIFEST]: JSON.stringify(manifest) };
  const blank = [CHECKSUM, { data: new Uint8Array(CHECKSUM_BYTES) }] as const;
  const body = writeSafetensors([...tensors, ...files, blank], metadata).slice(0, -CHECKSUM_BYTES);
  return { manifest, file: new Blob([body, await checksum(body)]) };
}

/** A new model with the same tensors. */
export async function repackModel({ file }: Model, description: Description): Promise<Model> {
  const { tensors } = await readSafetensors(file);
  const kept = [...tensors].filter(([name]) => name !== CHECKSUM);
  const entries = kept.map(
    ([name, { bytes, ...rest }]) => [name, { ...rest, data: bytes }] as const,
  );
  return packModel(description, new Map(entries));
}

/** Whether a file is meant as one of ours, whatever it is called. It may still be damaged. */
export async function isModelFile(name: string, file: Blob): Promise<boolean> {
  const metadata = `{"__metadata__":{"${MANIFEST}"`;
  return (
    name.endsWith(MODEL_EXTENSION) || (await file.slice(8, 8 + metadata.length).text()) === metadata
  );
}

/** For a file from outside. It is read through once, so that a damaged one is never used. */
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
  const stored = new Uint8Array(await file.slice(-CHECKSUM_BYTES).arrayBuffer());
  if ((await checksum(file.slice(0, -CHECKSUM_BYTES))).some((byte, at) => byte !== stored[at])) {
    throw new UserError({
      en: 'The model file is damaged: it does not match its checksum. Copy or download it again.',
      ja: 'モデルファイルが壊れています（チェックサムが一致しません）。もう一度コピーまたはダウンロードしてください。',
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
