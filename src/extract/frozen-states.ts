import { inChunks } from '../corpus/lists.ts';
import { digest, weightsDigest } from '../model/digest.ts';
import { Encoder, type Bert } from '../model/encoder.ts';
import { roundToByte } from '../model/int8.ts';
import type { BlobCache } from '../runtime/blob-cache.ts';
import type { Runtime } from '../runtime/runtime.ts';

interface Sequence {
  readonly ids: Int32Array;
}

const DISK_BYTES = 4 * 2 ** 30;
const MEMORY_BYTES = 2 ** 28;
const SHELVES = 'vector-shelves';
/** Enough sequences to fill a GPU's batches. */
const READ_AT_ONCE = 64;

/**
 * The token states after the layers that are not trained, computed once and kept at a byte a value.
 * A shelf of the cache holds those of one corpus under one encoder, depth and precision.
 */
export class FrozenStates {
  private readonly cache: BlobCache;
  private readonly width: number;
  private readonly keys = new Map<Int32Array, string>();
  private readonly held = new Map<string, ArrayBuffer>();
  private heldBytes = 0;

  constructor(cache: BlobCache, width: number) {
    this.cache = cache;
    this.width = width;
  }

  /** Computes what the cache lacks. Yields the tokens done and those to do. */
  async *compute(
    runtime: Runtime,
    bert: Bert,
    layers: number,
    corpus: string,
    sequences: readonly Sequence[],
  ): AsyncGenerator<{ done: number; total: number }> {
    const identity = [corpus, await weightsDigest(bert.weights), layers, runtime.precision];
    const shelf = `vectors/${await digest(JSON.stringify(identity))}/`;
    const unseen = new Map<string, Sequence>();
    for (const sequence of sequences) {
      const key = shelf + (await digest(sequence.ids));
      this.keys.set(sequence.ids, key);
      if (!(await this.cache.get(key))) unseen.set(key, sequence);
    }
    const missing = [...unseen.values()];
    const total = missing.reduce((sum, { ids }) => sum + ids.length, 0);
    if (total === 0) return;
    await this.makeRoom(shelf, total * this.width);
    let done = 0;
    yield { done, total };
    const encoder = await Encoder.open(runtime, bert, { layers });
    try {
      for (const some of inChunks(missing, READ_AT_ONCE)) {
        for await (const [{ ids }, states] of encoder.run(some)) {
          await this.cache.put(this.keys.get(ids)!, new Blob([compact(states, this.width)]));
          yield { done: (done += ids.length), total };
        }
      }
    } finally {
      await encoder.release();
    }
  }

  async write({ ids }: Sequence, states: Float32Array): Promise<void> {
    const key = this.keys.get(ids)!;
    let bytes = this.held.get(key);
    if (!bytes) {
      bytes = await (await this.cache.get(key))?.arrayBuffer();
      if (!bytes) throw new Error('The cache was cleared during training. Train again.');
      if ((this.heldBytes += bytes.byteLength) <= MEMORY_BYTES) this.held.set(key, bytes);
    }
    expand(bytes, this.width, states);
  }

  /** Clears the shelves that were filled longest ago, until all fit in the budget. */
  private async makeRoom(shelf: string, bytes: number): Promise<void> {
    const list = await this.cache.get(SHELVES);
    const sizes = new Map<string, number>(list && JSON.parse(await list.text()));
    const own = bytes + (sizes.get(shelf) ?? 0);
    sizes.delete(shelf);
    sizes.set(shelf, own);
    let total = [...sizes.values()].reduce((sum, size) => sum + size);
    for (const [other, size] of sizes) {
      if (total <= DISK_BYTES || other === shelf) break;
      await this.cache.clear(other);
      sizes.delete(other);
      total -= size;
    }
    await this.cache.put(SHELVES, new Blob([JSON.stringify([...sizes])]));
  }
}

/** A scale for each column, since a few columns are far larger than the rest, and then the bytes. */
function compact(states: Float32Array, width: number): ArrayBuffer {
  const bytes = new ArrayBuffer(4 * width + states.length);
  const scales = new Float32Array(bytes, 0, width).fill(1e-20);
  const steps = new Int8Array(bytes, 4 * width);
  for (let at = 0; at < states.length; at++) {
    scales[at % width] = Math.max(scales[at % width], Math.abs(states[at]) / 127);
  }
  for (let at = 0; at < states.length; at++)
    steps[at] = roundToByte(states[at] / scales[at % width]);
  return bytes;
}

function expand(bytes: ArrayBuffer, width: number, states: Float32Array): void {
  const scales = new Float32Array(bytes, 0, width);
  const steps = new Int8Array(bytes, 4 * width);
  for (let row = 0; row < steps.length; row += width) {
    for (let at = 0; at < width; at++) states[row + at] = steps[row + at] * scales[at];
  }
}
