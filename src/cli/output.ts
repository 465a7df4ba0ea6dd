import { randomUUID } from 'node:crypto';
import {
  constants,
  createWriteStream,
  existsSync,
  openSync,
  rmSync,
  statSync,
  type BigIntStats,
  type WriteStream,
} from 'node:fs';
import { access, mkdir, realpath, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** The shell may have opened these on a file, such as a log, which is not ours to replace. */
const OPEN_STREAM = /^\/dev\/(?:stdout|stderr|fd\/\d+)$/;
/** Files and folders being written, which a signal must not leave behind. */
const unfinished = new Set<string>();

export type Content = AsyncIterable<string | Uint8Array>;

/** Fails now, before any long work, if an output is an input or cannot be written. */
export async function prepareOutputs(
  outputs: readonly string[],
  inputs: Iterable<string>,
): Promise<void> {
  // First, since `new/../input` leads to the input only once `new` is there.
  for (const path of outputs) {
    if (await isStream(path)) continue;
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  }
  await refuseInputs(outputs, inputs);
}

export async function refuseInputs(
  outputs: Iterable<string>,
  inputs: Iterable<string>,
): Promise<void> {
  const existing = new Map<string, string>();
  for (const path of outputs) {
    const found = await statIfAny(path);
    if (found?.isDirectory()) throw new Error(`${path} is a folder. Name a file to write.`);
    if (found?.isFile()) existing.set(identity(found), path);
  }
  for (const input of existing.size > 0 ? inputs : []) {
    const found = await statIfAny(input);
    const output = found && existing.get(identity(found));
    if (output)
      throw new Error(`${output} is an input, and is not overwritten. Choose another --out.`);
  }
}

/** A pipe or a device, which is written to and never replaced. */
export async function isStream(path: string): Promise<boolean> {
  const found = await statIfAny(path);
  return OPEN_STREAM.test(path) || (!!found && !found.isFile() && !found.isDirectory());
}

export function openStream(path: string): WriteStream {
  return createWriteStream(path, { flags: 'a' });
}

/** Writes as the content comes, under a hidden name that gives way to the real one at the end. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  if (await isStream(path)) return pipeline(content, openStream(path));
  const target = await targetOf(path);
  await withPartial(dirname(target), async (partial) => {
    await writeNew(partial, content, modeOf(target));
    await rename(partial, target);
  });
}

/** Where a file that is written to `path` goes: behind any link. */
export async function targetOf(path: string): Promise<string> {
  return (await statIfAny(path)) ? realpath(path) : path;
}

/** For a file that will replace `path`, so that a private one stays private. We may always write it. */
export function modeOf(path: string): number | undefined {
  return existsSync(path) ? statSync(path).mode | constants.S_IWUSR : undefined;
}

/**
 * The file is made at once, so that it cannot appear after a signal has cleared up. It is flushed,
 * or a power cut could leave it empty under the name that it is given next.
 */
export async function writeNew(path: string, content: Content, mode?: number): Promise<void> {
  await pipeline(content, createWriteStream(path, { fd: openSync(path, 'wx', mode), flush: true }));
}

/** Lends `work` a hidden path in `folder`, and removes what is left there, on a signal too. */
export async function withPartial(
  folder: string,
  work: (partial: string) => Promise<void>,
): Promise<void> {
  const partial = join(folder, `.${randomUUID()}.partial`);
  // Only while writing: a handler would make Ctrl-C wait for a long computation to pause.
  if (unfinished.size === 0) SIGNALS.forEach((signal) => process.on(signal, abandon));
  unfinished.add(partial);
  try {
    await work(partial);
  } finally {
    remove(partial);
    unfinished.delete(partial);
    if (unfinished.size === 0) SIGNALS.forEach((signal) => process.off(signal, abandon));
  }
}

function abandon(signal: NodeJS.Signals): void {
  // `train` ends the step in hand, and with it this write.
  if (process.listenerCount(signal) > 1) return;
  unfinished.forEach(remove);
  process.off(signal, abandon);
  process.kill(process.pid, signal);
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

export async function statIfAny(path: string): Promise<BigIntStats | undefined> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    // The second is the path of a file in an archive, whose names may be of any length.
    const { code } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(code!)) return undefined;
    throw error;
  }
}

/** The same for every name of one file: links, `..` and letter case included. */
function identity({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}
