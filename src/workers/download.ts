import { Gzip } from 'fflate';
import { UserError } from '../corpus/problem.ts';
import { gzipped, zipBytes, type ZipEntry } from '../formats/zip-writer.ts';
import type { OutputFile } from '../jobs/convert/convert.ts';
import type { JobControl } from '../jobs/job.ts';
import { readAhead, type Sequence } from '../jobs/read-ahead.ts';
import type { ExportStore } from '../storage/export-store.ts';

/** A download is handed to the browser in pieces of this length, which leave the tab's memory. */
const PIECE_LENGTH = 1 << 22;
const ZIPPING = { en: 'Writing files', ja: 'ファイルを書き出しています' };
const NO_ROOM = {
  en: 'The browser has no room for a file this large. Free some disk space, leave private browsing, or export fewer categories at a time.',
  ja: 'ブラウザにこの大きさのファイルを置く空きがありません。ディスクの空きを増やすか、プライベートモードをやめるか、カテゴリを分けて書き出してください。',
};

/** A file that has moved fails so when it is read, as does a blob that the browser could not take. */
export function isUnreadable(error: unknown): boolean {
  return ['NotFoundError', 'NotReadableError'].includes((error as Error).name);
}

export async function blobOf(
  content: AsyncIterable<string | Uint8Array>,
  type: string,
): Promise<Blob> {
  const pieces: Blob[] = [];
  const parts: BlobPart[] = [];
  let length = 0;
  const handOver = async (): Promise<void> => {
    const piece = new Blob(parts.splice(0));
    length = 0;
    // This waits until the browser has taken it. One that it could not take fails only when read.
    await piece
      .slice(0, 1)
      .arrayBuffer()
      .catch((cause) => {
        throw new UserError(NO_ROOM, { cause });
      });
    pieces.push(piece);
  };
  for await (const part of content) {
    parts.push(part as BlobPart);
    length += part.length;
    if (length >= PIECE_LENGTH) await handOver();
  }
  await handOver();
  return new Blob(pieces, { type });
}

export function zipOf(
  store: ExportStore,
  files: Sequence<OutputFile>,
  control: JobControl,
): Promise<Blob> {
  const entryOf = async ({ path, content, source }: OutputFile): Promise<ZipEntry> => {
    const stored = source && (await store.gzipOf(source.category, source.kind, source.id));
    return { path, gzip: stored ? [new Uint8Array(stored)] : gzipped(content()) };
  };
  return blobOf(zipBytes(readAhead(files, entryOf, control, ZIPPING)), 'application/zip');
}

/** They are not compressed, since weights hardly shrink. */
export function zipOfBlobs(files: ReadonlyMap<string, Blob>): Promise<Blob> {
  const entries = Array.from(files, ([path, file]) => ({ path, gzip: uncompressed(file) }));
  return blobOf(zipBytes(entries), 'application/zip');
}

async function* uncompressed(file: Blob): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const gzip = new Gzip({ level: 0 }, (bytes) => ready.push(bytes));
  for (let at = 0; at <= file.size; at += PIECE_LENGTH) {
    const piece = await file.slice(at, at + PIECE_LENGTH).arrayBuffer();
    gzip.push(new Uint8Array(piece), at + PIECE_LENGTH > file.size);
    yield* ready.splice(0);
  }
}
