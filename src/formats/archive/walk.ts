/** Opens archives, and archives in archives, into the files that they hold. */
import { UserError } from '../../corpus/problem.ts';
import { readChunks, readHead } from '../input-file.ts';
import type { Bytes, Chunk, InputFile, OnShare } from '../input-file.ts';
import { ArchiveLimitError, checkEntries, checkExpansion, checkLayers } from '../limits.ts';
import { isArchive, isLitter, withoutCopyMarks } from '../paths.ts';
import { bunzip2, gunzip } from './decompress.ts';
import { Tar } from './tar.ts';
import { Rewinding, Unpacked } from './unpacked.ts';
import { listZip } from './zip.ts';

/** An archive that could not be read, or not to its end. The walk goes on with the next file. */
export type OnFault = (path: string, error: unknown) => void;

const COMPRESSED = /\.(?:(t)(?:gz|bz2?)|gz|bz2)$/i;
const UNREADABLE = /\.(t?xz|7z|rar|zst|lzh)$/i;

/** What all the archives inside one that the user gave share. */
interface Outermost {
  readonly size: number;
  readonly onFault: OnFault;
  entries: number;
  /** The sizes of the files in its zips, so far. */
  unpacked: number;
}

/**
 * The files, with each archive's in its place, always in the same order and without litter. An
 * entry's path goes through its archive: `data.zip/html/1.html`. Leaving one unread costs nothing
 * in a zip. Every file can still be read after the walk, but mind `sequential`.
 */
export async function* walkFiles(
  files: Iterable<InputFile> | AsyncIterable<InputFile>,
  onFault: OnFault,
): AsyncGenerator<InputFile> {
  for await (const file of files) {
    if (isLitter(file.path)) continue;
    if (!isArchive(file.path)) yield file;
    else {
      try {
        yield* unpack(file, { size: file.blob.size, onFault, entries: 0, unpacked: 0 }, 1);
      } catch (error) {
        onFault(file.path, error);
      }
    }
  }
}

async function* unpack(
  archive: InputFile,
  outer: Outermost,
  layer: number,
): AsyncGenerator<InputFile> {
  checkLayers(layer);
  for await (const file of entriesOf(archive, outer)) {
    checkEntries(++outer.entries);
    if (isLitter(file.path)) continue;
    if (!isArchive(file.path)) yield file;
    else {
      try {
        yield* unpack(file, outer, layer + 1);
      } catch (error) {
        // The tar in a tar.gz is the same file to the user.
        if (error instanceof ArchiveLimitError || COMPRESSED.test(archive.path)) throw error;
        outer.onFault(file.path, error);
      }
    }
  }
}

async function* entriesOf(archive: InputFile, outer: Outermost): AsyncGenerator<InputFile> {
  const { path, blob, sequential } = archive;
  const refused = UNREADABLE.exec(path)?.[1];
  if (refused) {
    throw new UserError({
      en: `${refused} archives cannot be read. Unpack it and add the folder, or use zip, tar.gz, gz or bz2.`,
      ja: `${refused} 形式は読み込めません。展開してフォルダを追加するか、zip・tar.gz・gz・bz2 を使ってください。`,
    });
  }
  if (COMPRESSED.test(path)) {
    const inner = path.replace(COMPRESSED, (_, tar?: string) => (tar ? '.tar' : ''));
    const named = inner.replace(/[^/]*$/, withoutCopyMarks);
    yield { path: named, blob: new Decompressed(blob, outer.size), sequential };
  } else if (/\.tar$/i.test(withoutCopyMarks(path))) {
    for await (const entry of new Tar(blob).entries()) {
      yield { path: `${path}/${entry.name}`, blob: entry, sequential: true };
    }
  } else {
    yield* zipEntries(archive, outer);
  }
}

async function* zipEntries(archive: InputFile, outer: Outermost): AsyncGenerator<InputFile> {
  const { path, blob, sequential } = archive;
  const rewinding = blob.slice ? undefined : new Rewinding(blob);
  try {
    const entries = await listZip((await rewinding?.open()) ?? blob);
    for (const { name, size, refusal } of entries) {
      if (refusal) throw refusal;
      if (!isArchive(name)) outer.unpacked += size;
      checkExpansion(outer.size, Math.max(outer.unpacked, size));
    }
    for (const entry of entries) {
      const inPlace = isArchive(entry.name) ? await entry.inPlace() : undefined;
      yield {
        path: `${path}/${entry.name}`,
        blob: inPlace ?? entry,
        sequential: sequential || rewinding !== undefined,
      };
    }
  } finally {
    await rewinding?.release();
  }
}

/** The content of a gz or bz2 file. */
class Decompressed extends Unpacked {
  readonly size: number;
  private readonly packed: Bytes;
  private readonly outermostSize: number;

  constructor(packed: Bytes, outermostSize: number) {
    super();
    [this.packed, this.size, this.outermostSize] = [packed, packed.size, outermostSize];
  }

  async *chunks(onShare?: OnShare): AsyncGenerator<Chunk> {
    const input = readChunks(this.packed, onShare);
    // By content, since a browser may unpack a download and leave its name.
    const [first, second] = await readHead(this.packed, 2);
    const isGzip = first === undefined || (first === 0x1f && second === 0x8b);
    const isBzip2 = first === 0x42 && second === 0x5a;
    let unpacked = 0;
    for await (const chunk of isGzip ? gunzip(input) : isBzip2 ? bunzip2(input) : input) {
      checkExpansion(this.outermostSize, (unpacked += chunk.length));
      yield chunk;
    }
  }
}
