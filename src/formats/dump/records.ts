import { UserError } from '../../corpus/problem.ts';
import { searchFor } from './byte-search.ts';

/** Where the record that starts `bytes` ends, or -1. It has seen the first `seen` of them before. */
export type Cutter = (bytes: Uint8Array, seen: number) => number;

/** MediaWiki stores at most 2 MB of wikitext, whose HTML with its metadata reaches some 20 MB. */
const MAX_RECORD_MB = 64;
const BUFFER_BYTES = 1 << 18;

/** Cuts a stream of bytes into records. It holds only the one that is not complete yet. */
export class Records {
  private readonly cut: Cutter;
  private buffer = new Uint8Array();
  private start = 0;
  private end = 0;

  constructor(cut: Cutter) {
    this.cut = cut;
  }

  get rest(): Uint8Array {
    return this.buffer.subarray(this.start, this.end);
  }

  /** The records that this chunk completes. Their bytes are never overwritten. */
  *add(chunk: Uint8Array): Generator<Uint8Array> {
    let seen = this.end - this.start;
    if (this.end + chunk.length > this.buffer.length) {
      const larger = new Uint8Array(Math.max(2 * seen + chunk.length, BUFFER_BYTES));
      larger.set(this.rest);
      [this.buffer, this.start, this.end] = [larger, 0, seen];
    }
    this.buffer.set(chunk, this.end);
    this.end += chunk.length;
    for (; ; seen = 0) {
      const { rest } = this;
      const length = this.cut(rest, seen);
      if ((length < 0 ? rest.length : length) > MAX_RECORD_MB * 1e6) {
        throw new UserError({
          en: `Stopped at a page of more than ${MAX_RECORD_MB} MB. The file is damaged, or is not a dump.`,
          ja: `${MAX_RECORD_MB} MB を超えるページがあったため中止しました。ファイルが壊れているか、ダンプではありません。`,
        });
      }
      if (length < 0) return;
      this.start += length;
      yield rest.subarray(0, length);
    }
  }
}

export function cutAfter(endTag: string): Cutter {
  const search = searchFor(endTag);
  return (bytes, seen) => {
    const at = search(bytes, Math.max(seen - endTag.length, 0));
    return at < 0 ? at : at + endTag.length;
  };
}

export const cutLines: Cutter = (bytes, seen) => bytes.indexOf(0x0a, seen) + 1 || -1;

const [QUOTE, BACKSLASH, OPEN, CLOSE] = new TextEncoder().encode('"\\{}');

/** For JSON objects that are indented or in an array. A record includes what precedes its object. */
export function cutObjects(): Cutter {
  let [depth, inString, escaped] = [0, false, false];
  return (bytes, seen) => {
    for (let at = seen; at < bytes.length; at++) {
      const byte = bytes[at];
      if (escaped) escaped = false;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) escaped = byte === BACKSLASH;
      else if (byte === OPEN) depth++;
      else if (byte === CLOSE && depth > 0 && --depth === 0) return at + 1;
    }
    return -1;
  };
}
