import { createWriteStream, existsSync, openAsBlob } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { EncoderFiles } from '../../src/model/encoder-files.ts';
import { fetchEncoder } from '../../src/model/hub.ts';

const folder = join(homedir(), '.cache', 'shinra-studio-tests');
const pathOf = (key) => join(folder, encodeURIComponent(key));
const cache = {
  get: async (key) => (existsSync(pathOf(key)) ? openAsBlob(pathOf(key)) : undefined),
  async put(key, value) {
    await mkdir(folder, { recursive: true });
    const partial = pathOf(crypto.randomUUID());
    await pipeline(value instanceof Blob ? value.stream() : value, createWriteStream(partial));
    await rename(partial, pathOf(key));
  },
};

/** A pretrained encoder from the hub. It is downloaded once for all checkouts. */
export function realEncoder(name: string): Promise<EncoderFiles> {
  return fetchEncoder(name, { cache });
}
