import { Inflate, Z_SYNC_FLUSH } from 'pako';
import bitIterator from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import type { Chunk } from '../input-file.ts';
import { checkExpansion } from '../limits.ts';
import { DamagedError, TruncatedError } from './faults.ts';

/** Deflate expands a thousandfold at most, so one step gives no more than 32 MB. */
const INFLATE_STEP = 1 << 15;
const INFLATED_CHUNK = 1 << 18;

/** gzip with any number of members. Browsers' own `DecompressionStream` refuses a second one. */
export async function* gunzip(
  input: AsyncIterable<Chunk> | Iterable<Chunk>,
  format = 'gzip',
): AsyncGenerator<Chunk> {
  const output: Chunk[] = [];
  let inflate: Inflate | undefined;
  let [packed, unpacked] = [0, 0];
  for await (const chunk of input) {
    for (let at = 0; at < chunk.length; at += INFLATE_STEP) {
      const step = chunk.subarray(at, at + INFLATE_STEP);
      // Tape drives and some tools pad the file with zeros.
      if (inflate?.ended && step[0] === 0) return;
      if (!inflate || inflate.ended) {
        inflate = new Inflate({ chunkSize: Math.min(8 * step.length, INFLATED_CHUNK) });
        inflate.onData = (data): number => output.push(data);
      }
      if (!inflate.push(step, Z_SYNC_FLUSH)) throw new DamagedError(format);
      packed += step.length;
      for (const data of output.splice(0)) {
        checkExpansion(packed, (unpacked += data.length));
        yield data;
      }
    }
  }
  if (!inflate?.ended) throw new TruncatedError();
}

const BZIP2_BLOCK_UNIT = 100_000;
/** More than any block takes. The decoder cannot wait for input in the middle of one. */
const BZIP2_LOOKAHEAD = 1_200_000;

/**
 * bzip2 with any number of streams, as in Wikipedia's `multistream` dumps. The library's own
 * wrapper is a Node stream, so this drives its block decoder.
 */
export async function* bunzip2(input: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  const queue: Chunk[] = [];
  const table = new Int32Array(9 * BZIP2_BLOCK_UNIT);
  let bits: ReturnType<typeof bitIterator> | undefined;
  let [received, unpacked, level] = [0, 0, 0];
  let checksum: number | null = null;
  let block = new Uint8Array(table.length);
  let length = 0;

  const put = (byte: number): void => {
    if (length === block.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(block);
      block = larger;
    }
    block[length++] = byte;
  };
  const take = (): Chunk => {
    if (queue.length === 0) throw new TruncatedError();
    return queue.shift()!;
  };
  function* decode(lookahead: number): Generator<Chunk> {
    bits ??= bitIterator(take);
    while (received - bits.bytesRead > lookahead) {
      length = 0;
      try {
        if (checksum === null) [level, checksum] = [bzip2.header(bits), 0];
        checksum = bzip2.decompress(bits, put, table, level * BZIP2_BLOCK_UNIT, checksum);
      } catch (error) {
        throw error instanceof TruncatedError ? error : new DamagedError('bzip2');
      }
      checkExpansion(bits.bytesRead, (unpacked += length));
      if (length > 0) yield block.slice(0, length);
    }
  }

  for await (const chunk of input) {
    queue.push(chunk);
    received += chunk.length;
    yield* decode(BZIP2_LOOKAHEAD);
  }
  yield* decode(0);
  if (checksum !== null) throw new TruncatedError();
}
