import { randomUUID } from 'node:crypto';
import { constants, createWriteStream, rmSync, type BigIntStats } from 'node:fs';
import { access, mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Files being written, which a signal must not leave behind. */
const unfinished = new Set<string>();

/** Fails now, before any long work, if an output is an input or cannot be written. */
export async function prepareOutputs(
  outputs: readonly string[],
  inputs: Iterable<string>,
): Promise<void> {
  const existing = new Map<string, string>();
  const folders = new Set<string>();
  for (const path of outputs) {
    const found = await statIfAny(path);
    if (found?.isDirectory()) throw new Error(`${path} is a folder. Name a file to write.`);
    if (found?.isFile()) existing.set(identity(found), path);
    if (!found || found.isFile()) folders.add(dirname(path));
  }
  for (const input of existing.size > 0 ? inputs : []) {
    const found = await statIfAny(input);
    const output = found && existing.get(identity(found));
    if (output)
      throw new Error(`${output} is an input, and is not overwritten. Choose another --out.`);
  }
  for (const folder of folders) {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  }
}

/** Writes as the content comes, under a hidden name that gives way to the real one at the end. */
export async function writeWhole(
  path: string,
  content: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const found = await statIfAny(path);
  // A pipe or a device is written to, never replaced.
  if (found && !found.isFile()) return pipeline(content, createWriteStream(path));

  const target = found ? await realpath(path) : path;
  const partial = join(dirname(target), `.${randomUUID()}.partial`);
  // Only while writing: a handler would make Ctrl-C wait for a long computation to pause.
  if (unfinished.size === 0) SIGNALS.forEach((signal) => process.on(signal, abandon));
  unfinished.add(partial);
  try {
    await pipeline(content, createWriteStream(partial, { flags: 'wx' }));
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  } finally {
    unfinished.delete(partial);
    if (unfinished.size === 0) SIGNALS.forEach((signal) => process.off(signal, abandon));
  }
}

function abandon(signal: NodeJS.Signals): void {
  for (const partial of unfinished) rmSync(partial, { force: true });
  process.off(signal, abandon);
  process.kill(process.pid, signal);
}

export async function statIfAny(path: string): Promise<BigIntStats | undefined> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    // The second is the path of a file in an archive.
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
}

/** The same for every name of one file: links, `..` and letter case included. */
function identity({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}
