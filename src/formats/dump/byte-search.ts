/** The position of a text in bytes, from `from` on, or -1. */
export type Search = (bytes: Uint8Array, from?: number) => number;

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte,
);

/**
 * Finds a text in UTF-8 without decoding it, ignoring the case of ASCII letters. This is Horspool's
 * method: most steps jump the length of the text, so it outruns decompression many times over.
 */
export function searchFor(text: string): Search {
  const needle = new TextEncoder().encode(text).map((byte) => LOWER[byte]);
  const last = needle.length - 1;
  const jumps = Int32Array.from(LOWER, (byte) => last - needle.lastIndexOf(byte));
  // After a near miss the window moves to the next place where its last byte could fit.
  const afterMiss = last - needle.subarray(0, last).lastIndexOf(needle[last]);
  return (bytes, from = 0) => {
    for (let end = from + last; end < bytes.length;) {
      const jump = jumps[bytes[end]];
      if (jump > 0) {
        end += jump;
        continue;
      }
      let back = 1;
      while (back <= last && LOWER[bytes[end - back]] === needle[last - back]) back++;
      if (back > last) return end - last;
      end += afterMiss;
    }
    return -1;
  };
}
