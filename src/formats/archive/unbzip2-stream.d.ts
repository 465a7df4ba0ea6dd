declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export interface Bits {
    (count: number): number;
    readonly bytesRead: number;
  }
  export default function bitIterator(next: () => Uint8Array): Bits;
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  import type { Bits } from 'unbzip2-stream/lib/bit_iterator.js';
  const bzip2: {
    /** Reads a stream's header, and gives its block size from 1 to 9. */
    header(bits: Bits): number;
    /** Decodes one block and gives the stream's checksum so far, or null at the stream's end. */
    decompress(
      bits: Bits,
      put: (byte: number) => void,
      table: Int32Array,
      blockSize: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
