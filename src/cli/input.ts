import { statSync } from 'node:fs';
import { open, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { Bytes, InputFile } from '../formats/input-file.ts';
import { roleOf } from '../formats/paths.ts';
import { importFiles, type ImportRequest } from '../jobs/import.ts';
import { UNSORTED, type Store } from '../jobs/store.ts';
import { FileStore } from './file-store.ts';
import { terminalControl, warn, warnProblems } from './terminal.ts';

export const DATA_HELP = 'folders or files in any of SHINRA’s layouts';

/** A file on disk, opened only while it is read: a category can have a million. */
class DiskFile implements InputFile {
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

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(await readFile(this.path)).buffer;
  }

  slice(start: number, end: number): Bytes {
    return diskSlice(this.path, start, Math.min(end, this.size));
  }
}

/** Node's own `openAsBlob` cannot address more than 4 GB. */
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

/** One file that the user named. */
export async function namedFile(path: string): Promise<InputFile> {
  if ((await stat(path)).isDirectory()) throw new Error(`${path} is a folder. Name a file.`);
  return new DiskFile(path);
}

/** The named files, and every file under the named folders except those in hidden ones. */
export async function listFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  const visited = new Set<string>();
  const walk = async (folder: string): Promise<void> => {
    // A link can lead back to a folder above it.
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (entry.name.startsWith('.')) continue;
      const path = join(folder, entry.name);
      // A broken link counts as a file, so that reading it reports it.
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      if (target?.isDirectory()) await walk(path);
      else if (!target || target.isFile()) files.push(new DiskFile(path));
    }
  };
  for (const path of paths) {
    if ((await stat(path)).isDirectory()) await walk(path);
    else files.push(new DiskFile(path));
  }
  return files;
}

export interface Data {
  readonly store: Store;
  /** What no output may overwrite. An earlier result that lies in a DATA folder is not among them. */
  readonly inputs: readonly string[];
}

/** Runs the app's import over DATA, and tells what did not load. */
export async function openData(
  paths: readonly string[],
  request: Pick<ImportRequest, 'category' | 'wanted'>,
): Promise<Data> {
  const files = await listFiles(paths);
  const store = new FileStore();
  const report = await importFiles(store, { ...request, files }, terminalControl());
  warnProblems(report.problems);
  for (const path of report.ignored.filter((ignored) => paths.includes(ignored))) {
    warn(`${path}: Not loaded: a page is named <page id>.html or <page id>.txt.`);
  }
  for (const { name, awaitedPages, awaitingVocabulary } of report.categories) {
    if (awaitingVocabulary > 0) {
      warn(`${name}: token files that cannot be read without vocab.txt: ${awaitingVocabulary}.`);
    }
    if (awaitedPages > 0) {
      warn(
        `${name}: pages that have labels, but not the file that they point into: ${awaitedPages}.`,
      );
    }
  }
  const used = files.filter(({ path }) => !['records', 'other'].includes(roleOf(path).kind));
  return { store, inputs: [...paths, ...used.map(({ path }) => path)] };
}

/** The category that `--category` names, or all of them. Never none. */
export async function categoriesOf(store: Store, asked: string | undefined): Promise<string[]> {
  const names = (await store.categories()).map(({ name }) => name);
  const chosen = names.filter((name) => isAsked(name, asked));
  if (chosen.length > 0) return chosen;
  throw new Error(`DATA has no pages or labels${asked ? ` of the category ${asked}` : ''}.`);
}

export async function soleCategory(store: Store, asked: string | undefined): Promise<string> {
  const names = (await categoriesOf(store, asked)).filter(
    (name, _, all) => name !== UNSORTED || all.length === 1,
  );
  if (names.length === 1) return names[0];
  throw new Error(`DATA has several categories: ${names.join(', ')}. Choose one with --category.`);
}

export function isAsked(category: string, asked: string | undefined): boolean {
  return asked === undefined || category.toLowerCase() === asked.toLowerCase();
}
