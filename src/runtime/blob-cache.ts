/** Large values on disk that can be made or fetched again: downloads, vectors and checkpoints. */
export interface BlobCache {
  /** The blob is read lazily, so it may be larger than memory. */
  get(key: string): Promise<Blob | undefined>;
  /** The key appears only once the whole value is written. */
  put(key: string, value: Blob | ReadableStream<Uint8Array>): Promise<void>;
  /** Deletes every key that starts with `folder`, which ends in a slash. */
  clear(folder: string): Promise<void>;
}
