import { createXXHash64 } from 'hash-wasm';

export const CHECKSUM_BYTES = 8;
const CHUNK_BYTES = 4 << 20;

/** Finds accidental damage about as fast as a disk reads. It is no signature. */
export async function checksum(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const hash = await createXXHash64();
  const read = (at: number): Promise<ArrayBuffer> => file.slice(at, at + CHUNK_BYTES).arrayBuffer();
  for (let at = 0, next = read(0); at < file.size;) {
    const chunk = await next;
    if ((at += CHUNK_BYTES) < file.size) next = read(at);
    hash.update(new Uint8Array(chunk));
  }
  return new Uint8Array(hash.digest('binary'));
}
