/**
 * Writes a zip as its files come. fflate keeps little for each of them; zip.js keeps 5 kB, which a
 * corpus of 100,000 files cannot afford. Files come as gzip, so that stored ones go in as they are.
 */
import { Zip, type ZipInputFile } from 'fflate';
import { UserError } from '../corpus/problem.ts';
import { joinChunks } from './input-file.ts';
import { OutputPaths } from './paths.ts';

export interface ZipEntry {
  readonly path: string;
  /** As `CompressionStream` writes it: one member, with no name or comment. */
  readonly gzip: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

/** Around its deflated data, gzip has a header, and the checksum and size that a zip needs too. */
const HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
const DEFLATE = 8;
/** fflate sets the bit for "sizes follow the data" in one header of two, which strict readers refuse. */
const SIZES_FOLLOW = 4 as ZipInputFile['flag'];
/** One date, in local time as zips count it, so that the same files give the same bytes. */
const MODIFIED = new Date(2000, 0, 1);
/** gzip cannot tell a larger size. */
const MAX_FILE_BYTES = 2 ** 32 - 1;
const TOO_LARGE = {
  en: 'A file in the zip would pass 4 GB. Export its category by itself.',
  ja: 'zip 内のファイルが 4 GB を超えます。そのカテゴリだけを書き出してください。',
};

export async function* zipBytes(
  entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>,
): AsyncGenerator<Uint8Array> {
  const paths = new OutputPaths();
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for await (const { path, gzip } of entries) {
    const file: ZipInputFile = {
      filename: paths.claim(path),
      compression: DEFLATE,
      flag: SIZES_FOLLOW,
      mtime: MODIFIED,
      crc: 0,
      size: 0,
    };
    zip.add(file);
    let toSkip = HEADER_BYTES;
    let tail: Uint8Array = new Uint8Array();
    for await (const chunk of gzip) {
      const bytes = joinChunks([tail, chunk.subarray(toSkip)]);
      toSkip = Math.max(0, toSkip - chunk.length);
      file.ondata!(null, bytes.subarray(0, -TRAILER_BYTES), false);
      tail = bytes.subarray(-TRAILER_BYTES);
      yield* ready.splice(0);
    }
    const trailer = new DataView(tail.buffer, tail.byteOffset);
    file.crc = trailer.getInt32(0, true);
    file.size = trailer.getUint32(4, true);
    file.ondata!(null, new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** Compresses text as it comes. */
export async function* gzipped(texts: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const source = texts[Symbol.asyncIterator]();
  let size = 0;
  const reader = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) return controller.close();
      const bytes = encoder.encode(value);
      size += bytes.length;
      if (size > MAX_FILE_BYTES) throw new UserError(TOO_LARGE);
      controller.enqueue(bytes);
    },
  })
    .pipeThrough(new CompressionStream('gzip'))
    .getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}
