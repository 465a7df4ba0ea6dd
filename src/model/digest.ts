import type { Weights } from './weights.ts';

/** A short name for a cache entry, from what the entry was made of. */
export async function digest(...parts: (string | ArrayBufferView)[]): Promise<string> {
  const hash = await crypto.subtle.digest(
    'SHA-256',
    await new Blob(parts as BlobPart[]).arrayBuffer(),
  );
  return Array.from(new Uint32Array(hash, 0, 4), (word) => word.toString(36)).join('');
}

/** Tells encoders apart by a row of each tensor: training changes every one that it touches. */
export async function weightsDigest(weights: Weights): Promise<string> {
  const names = [...weights.shapes.keys()].filter((name) => /\.(weight|bias)$/.test(name)).sort();
  const sample = async (name: string): Promise<Float32Array> =>
    weights.shapes.get(name)!.length > 1
      ? weights.readRows(name, 0, 1)
      : (await weights.read(name)).data;
  return digest(...(await Promise.all(names.map(sample))));
}
