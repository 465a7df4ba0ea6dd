import { constants, createReadStream } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { modeOf, statIfAny, targetOf, writeWhole } from '../output.ts';
import { newProgress, type Progress, type Sink } from './sink.ts';

/** What a run must share with the one that it resumes. */
export type Identity = Readonly<Record<'model' | 'options' | 'data', string>>;

interface Checkpoint {
  readonly identity: Identity;
  readonly progress: Progress;
  /** How much of each output belongs to those pages. Whatever follows is written again. */
  readonly bytes: number[];
}

const CHECKPOINT = 'checkpoint.json';
/** A kill costs at most this much work. Each checkpoint waits for the disk. */
const CHECKPOINT_MILLISECONDS = 1000;
const OTHER = { model: 'another model', options: 'other options', data: 'other data' };

/** Outputs that grow in a hidden folder, beside a checkpoint, and take their names when whole. */
export class Journal implements Sink {
  readonly resumed: Progress;
  private readonly folder: string;
  private readonly outputs: readonly string[];
  private readonly files: FileHandle[] = [];
  private latest: Checkpoint;
  private savedAt = 0;

  private constructor(folder: string, outputs: readonly string[], from: Checkpoint) {
    this.folder = folder;
    this.outputs = outputs;
    this.resumed = from.progress;
    this.latest = from;
  }

  static async open(
    folder: string,
    outputs: readonly string[],
    identity: Identity,
  ): Promise<Journal> {
    const path = join(folder, CHECKPOINT);
    const from: Checkpoint = (await statIfAny(path))
      ? await readCheckpoint(path)
      : { identity, progress: newProgress(), bytes: outputs.map(() => 0) };
    const journal = new Journal(folder, outputs, from);
    for (const part of ['model', 'options', 'data'] as const) {
      if (from.identity[part] !== identity[part]) throw journal.refusal(part);
    }
    await mkdir(folder, { recursive: true });
    for (const [nth, bytes] of from.bytes.entries()) {
      const flags = constants.O_WRONLY | constants.O_CREAT;
      const file = await open(journal.partial(nth), flags, modeOf(outputs[nth]));
      journal.files.push(file);
      if ((await file.stat()).size < bytes) {
        throw new Error(`The unfinished run in ${folder} has lost records. Add --restart.`);
      }
    }
    return journal;
  }

  refusal(part: keyof Identity): Error {
    return new Error(
      `The unfinished run in ${this.folder} had ${OTHER[part]}. Repeat its command to resume it, or add --restart to discard it.`,
    );
  }

  async write(texts: readonly string[], progress: Progress): Promise<void> {
    const bytes = [...this.latest.bytes];
    for (const [nth, text] of texts.entries()) {
      // Each byte has its place, so a requeued job that still lingers can only write the same.
      for (let rest = Buffer.from(text); rest.length > 0;) {
        const { bytesWritten } = await this.files[nth].write(rest, 0, rest.length, bytes[nth]);
        bytes[nth] += bytesWritten;
        rest = rest.subarray(bytesWritten);
      }
    }
    this.latest = { identity: this.latest.identity, progress, bytes };
    if (performance.now() - this.savedAt > CHECKPOINT_MILLISECONDS || this.savedAt === 0)
      await this.save();
  }

  async finish(): Promise<void> {
    const { withHtml, withoutHtml } = this.latest.progress;
    // The scorer needs a kind of offset on all records or on none.
    const mixed = withHtml.filter((nth) => withoutHtml.includes(nth));
    for (const [nth, file] of this.files.entries()) await file.truncate(this.latest.bytes[nth]);
    await this.save();
    for (const file of this.files) await file.close();
    for (const nth of mixed) {
      await writeWhole(this.outputs[nth], textOffsetsOnly(this.partial(nth)));
    }
    // First, so that no checkpoint ever speaks of a file that has moved.
    await rm(join(this.folder, CHECKPOINT));
    for (const [nth, path] of this.outputs.entries()) {
      if (mixed.includes(nth)) continue;
      await rename(this.partial(nth), await targetOf(path));
    }
    await rm(this.folder, { recursive: true });
  }

  /** The records reach the disk before the checkpoint that counts them. */
  private async save(): Promise<void> {
    for (const file of this.files) await file.datasync();
    const next = join(this.folder, `next-${process.pid}`);
    await writeFile(next, JSON.stringify(this.latest), { flush: true });
    await rename(next, join(this.folder, CHECKPOINT));
    this.savedAt = performance.now();
  }

  private partial(nth: number): string {
    return join(this.folder, `records-${nth}`);
  }
}

async function readCheckpoint(path: string): Promise<Checkpoint> {
  const text = await readFile(path, 'utf8');
  try {
    return JSON.parse(text) as Checkpoint;
  } catch (cause) {
    throw new Error(`${path} is damaged. Add --restart.`, { cause });
  }
}

async function* textOffsetsOnly(path: string): AsyncGenerator<string> {
  let text = '';
  for await (const line of createInterface({ input: createReadStream(path) })) {
    text += `${JSON.stringify({ ...JSON.parse(line), html_offset: undefined })}\n`;
    if (text.length < 1 << 16) continue;
    yield text;
    text = '';
  }
  yield text;
}
