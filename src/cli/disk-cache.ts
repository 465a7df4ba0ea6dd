import { openAsBlob } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobCache } from '../runtime/blob-cache.ts';
import { statIfAny, writeWhole } from './output.ts';

/** A file for each key, in one folder that several processes may share. */
export function diskCache(folder: string): BlobCache {
  return {
    async get(key): Promise<Blob | undefined> {
      const path = join(folder, fileName(key));
      return (await statIfAny(path)) && openAsBlob(path);
    },

    async put(key, value): Promise<void> {
      await mkdir(folder, { recursive: true });
      await writeWhole(join(folder, fileName(key)), value instanceof Blob ? value.stream() : value);
    },

    async clear(prefix): Promise<void> {
      if (!(await statIfAny(folder))) return;
      const names = (await readdir(folder)).filter((name) => name.startsWith(fileName(prefix)));
      for (const name of names) await rm(join(folder, name), { force: true });
    },
  };
}

/** Marked as ours, so that clearing never touches another file in a folder that the user chose. */
function fileName(key: string): string {
  return `blob-${encodeURIComponent(key)}`;
}
