import { createTarDecoder } from 'modern-tar';
import { UserError } from '../../corpus/problem.ts';
import { readChunks, type Bytes, type Chunk, type OnShare } from '../input-file.ts';
import { DamagedError, TruncatedError } from './faults.ts';
import { Unpacked } from './unpacked.ts';

const BLOCK_BYTES = 512;
const MAGIC_AT = 257;
/** An entry this small is kept while it is the current one, so that it can be sniffed, then read. */
const KEPT_BYTES = 4 << 20;
const IS_LINK = {
  en: 'Not loaded: the tar has only a link in its place. Unpack the tar, and add the folder.',
  ja: '読み込みませんでした。tar にはリンクだけが入っています。展開してからフォルダを追加してください。',
};

/** One reading of a tar from its start. */
class Pass {
  /** The number of the current entry. */
  index = -1;
  private readonly entries;
  private body?: ReadableStreamDefaultReader<Chunk>;
  private kept?: Chunk[];
  private size = 0;
  private isLink = false;
  private fault?: unknown;

  constructor(tar: Bytes) {
    // Its strict mode would discard sound entries that wait in its queue when it meets the cut.
    const { readable, writable } = createTarDecoder();
    this.entries = readable.getReader();
    void this.feed(readChunks(tar), writable.getWriter());
  }

  async next(): Promise<{ name: string; size: number } | undefined> {
    for (;;) {
      // Not cancelled: the decoder would then starve a later entry that it has begun.
      while (await this.nextChunk());
      const { value } = await this.entries.read().catch(() => this.fail(new DamagedError('tar')));
      if (!value) return this.fault ? this.fail(this.fault) : undefined;
      this.body = (value.body as ReadableStream<Chunk>).getReader();
      // A link is listed, so that a page that it stands for is missed with a message.
      this.isLink = value.header.type === 'link' || value.header.type === 'symlink';
      if (value.header.type !== 'file' && !this.isLink) continue;
      this.index++;
      [this.kept, this.size] = [[], value.header.size];
      return value.header;
    }
  }

  canReach(index: number): boolean {
    return this.index < index || (this.index === index && this.kept !== undefined);
  }

  async *read(): AsyncGenerator<Chunk> {
    if (this.isLink) throw new UserError(IS_LINK);
    const kept = this.kept!;
    let read = 0;
    for (const chunk of kept) {
      read += chunk.length;
      yield chunk;
    }
    while (read < this.size) {
      const value = await this.nextChunk();
      if (!value) throw this.fault ?? new TruncatedError();
      if ((read += value.length) > KEPT_BYTES) this.kept = undefined;
      else kept.push(value);
      yield value;
    }
  }

  async close(): Promise<void> {
    await this.entries.cancel().catch(() => undefined);
  }

  private async nextChunk(): Promise<Chunk | undefined> {
    return (await this.body?.read().catch(() => this.fail(new DamagedError('tar'))))?.value;
  }

  private fail(fault: unknown): never {
    throw this.fault ?? fault;
  }

  private async feed(
    chunks: AsyncIterable<Chunk>,
    writer: WritableStreamDefaultWriter,
  ): Promise<void> {
    let [length, zeros] = [0, 0];
    try {
      for await (const chunk of chunks) {
        if (length === 0 && chunk.length > MAGIC_AT && chunk[MAGIC_AT] !== 0x75 /* "ustar" */) {
          throw new DamagedError('tar');
        }
        const last = chunk.findLastIndex((byte) => byte !== 0);
        zeros = last < 0 ? zeros + chunk.length : chunk.length - 1 - last;
        length += chunk.length;
        await writer.write(chunk).catch(() => this.fail(new DamagedError('tar')));
      }
      // A tar ends with two empty blocks.
      if (zeros < 2 * BLOCK_BYTES) throw new TruncatedError();
    } catch (error) {
      this.fault = error;
    }
    await writer.close().catch(() => undefined);
  }
}

/** A tar has no directory. Entries that are read in their order share one pass through it. */
export class Tar {
  private readonly bytes: Bytes;
  private idle?: Pass;

  constructor(bytes: Bytes) {
    this.bytes = bytes;
  }

  async *entries(): AsyncGenerator<TarEntry> {
    try {
      for (let index = 0; ; index++) {
        const pass = await this.passAt(index - 1, false);
        const header = await pass.next();
        if (!header) return;
        this.idle = pass;
        yield new TarEntry(this, index, header.name, header.size);
      }
    } finally {
      await this.idle?.close();
      this.idle = undefined;
    }
  }

  async *read(index: number): AsyncGenerator<Chunk> {
    const pass = await this.passAt(index, true);
    try {
      yield* pass.read();
    } finally {
      await this.idle?.close();
      this.idle = pass;
    }
  }

  /** Takes the idle pass if it has not gone too far, so that two readers never share one. */
  private async passAt(index: number, toRead: boolean): Promise<Pass> {
    const { idle } = this;
    this.idle = undefined;
    const fits = idle && (toRead ? idle.canReach(index) : idle.index <= index);
    if (!fits) await idle?.close();
    const pass = fits ? idle : new Pass(this.bytes);
    while (pass.index < index) if (!(await pass.next())) throw new TruncatedError();
    return pass;
  }
}

export class TarEntry extends Unpacked {
  readonly name: string;
  readonly size: number;
  private readonly tar: Tar;
  private readonly index: number;

  constructor(tar: Tar, index: number, name: string, size: number) {
    super();
    [this.tar, this.index, this.name, this.size] = [tar, index, name, size];
  }

  async *chunks(onShare?: OnShare): AsyncGenerator<Chunk> {
    let read = 0;
    for await (const chunk of this.tar.read(this.index)) {
      onShare?.((read += chunk.length) / this.size);
      yield chunk;
    }
  }
}
