import {
  joinChunks,
  readBytes,
  readChunks,
  type Bytes,
  type Chunk,
  type OnShare,
} from '../input-file.ts';
import { MAX_TEXT_BYTES } from '../limits.ts';
import { TruncatedError } from './faults.ts';

/** Bytes that come out of an archive, and so only from their start. */
export abstract class Unpacked implements Bytes {
  abstract readonly size: number;
  abstract chunks(onShare?: OnShare): AsyncIterable<Chunk>;

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await readBytes(this, MAX_TEXT_BYTES)).buffer;
  }
}

/** Enough for the directory of a zip of 100,000 files. A longer one costs one more pass. */
const LISTING_WINDOW = 16 << 20;
/** Reading its files in order looks back no further than a header. */
const READING_WINDOW = 1 << 16;

/**
 * Gives a zip that is itself compressed the slices that reading a zip takes, without holding it.
 * It remembers what it has just passed, and starts again for anything further back.
 */
export class Rewinding {
  private readonly source: Bytes;
  private chunks?: AsyncGenerator<Chunk>;
  private window: Chunk[] = [];
  private windowBytes = LISTING_WINDOW;
  private start = 0;
  private end = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(source: Bytes) {
    this.source = source;
  }

  /** Reads to the end, where a zip's directory is, and gives the whole as bytes with slices. */
  async open(): Promise<Bytes> {
    await this.restart();
    while (await this.advance(Infinity));
    return this.range(0, this.end);
  }

  /** Gives back the memory once the zip has been listed: a download may hold a hundred of them. */
  async release(): Promise<void> {
    this.windowBytes = READING_WINDOW;
    await this.chunks?.return(undefined);
    [this.chunks, this.window] = [undefined, []];
  }

  private range(start: number, end: number): Bytes {
    return {
      size: end - start,
      arrayBuffer: () => {
        const reading = this.turn.then(() => this.read(start, end));
        this.turn = reading.catch(() => undefined);
        return reading;
      },
      slice: (from, to) => this.range(Math.min(start + from, end), Math.min(start + to, end)),
    };
  }

  private async read(start: number, end: number): Promise<ArrayBuffer> {
    if (!this.chunks || start < this.start) await this.restart();
    while (this.end < end) if (!(await this.advance(start))) throw new TruncatedError();
    const parts: Chunk[] = [];
    let at = this.end;
    for (let nth = this.window.length - 1; nth >= 0 && at > start; nth--) {
      at -= this.window[nth].length;
      if (at < end) parts.push(this.window[nth].subarray(Math.max(start - at, 0), end - at));
    }
    return joinChunks(parts.reverse()).buffer;
  }

  private async restart(): Promise<void> {
    await this.chunks?.return(undefined);
    [this.chunks, this.window, this.start, this.end] = [readChunks(this.source), [], 0, 0];
  }

  private async advance(keepFrom: number): Promise<boolean> {
    const next = await this.chunks!.next();
    if (next.done) return false;
    this.window.push(next.value);
    this.end += next.value.length;
    while (this.start + this.window[0].length <= Math.min(keepFrom, this.end - this.windowBytes)) {
      this.start += this.window.shift()!.length;
    }
    return true;
  }
}
