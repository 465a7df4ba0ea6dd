import { readFileSync, statSync } from 'node:fs';
import { open, opendir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { Bytes, InputFile } from '../formats/input-file.ts';

/** Files that come by the hundred thousand, and whose order tells nothing. */
const PAGE_NAME = /^\d+\.(?:html|txt)$/;

/** A file on disk, opened only while it is read: a category can have a million. */
export class DiskFile implements InputFile {
  readonly path: string;

  constructor(path: string) {
    this.path = path.replaceAll(sep, '/');
  }

  get blob(): this {
    return this;
  }

  get size(): number {
    return statSync(this.path).size;
  }

  /** For a page, a trip through the thread pool takes several times as long as the read. */
  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(readFileSync(this.path)).buffer;
  }

  slice(start: number, end: number): Bytes {
    return diskSlice(this.path, start, Math.min(end, this.size));
  }
}

/** A plain read is three times as fast as a slice of `openAsBlob`. */
function diskSlice(path: string, start: number, end: number): Bytes {
  const size = Math.max(end - start, 0);
  return {
    size,
    slice: (from, to) => diskSlice(path, start + from, Math.min(start + to, end)),
    async arrayBuffer(): Promise<ArrayBuffer> {
      const [file, bytes] = [await open(path), new Uint8Array(size)];
      await file.read(bytes, 0, size, start).finally(() => file.close());
      return bytes.buffer;
    },
  };
}

/**
 * The named files, and every file under the named folders except hidden ones. A folder's pages
 * come as the disk lists them, and are not held. All else comes in the order of its names.
 */
export async function* diskFiles(paths: readonly string[]): AsyncGenerator<InputFile> {
  const visited = new Set<string>();
  async function* walk(folder: string): AsyncGenerator<InputFile> {
    // A link can lead back to a folder above it.
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const later = new Map<string, boolean>();
    for await (const entry of await opendir(folder, { bufferSize: 1024 })) {
      if (entry.name.startsWith('.')) continue;
      const path = join(folder, entry.name);
      // A broken link counts as a file, so that reading it reports it.
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      if (target?.isDirectory()) later.set(path, true);
      else if (target && !target.isFile()) continue;
      else if (PAGE_NAME.test(entry.name)) yield new DiskFile(path);
      else later.set(path, false);
    }
    for (const path of [...later.keys()].sort()) {
      if (later.get(path)) yield* walk(path);
      else yield new DiskFile(path);
    }
  }
  const found = await Promise.all(paths.map((path) => stat(path)));
  for (const [nth, path] of paths.entries()) {
    if (found[nth].isDirectory()) yield* walk(path);
    else yield new DiskFile(path);
  }
}
