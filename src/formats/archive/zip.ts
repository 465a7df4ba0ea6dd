import { Reader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core.js';
import { UserError } from '../../corpus/problem.ts';
import { inMemory, joinChunks, readChunks, readHead } from '../input-file.ts';
import type { Bytes, Chunk, OnShare } from '../input-file.ts';
import { checkEntries } from '../limits.ts';
import { gunzip } from './decompress.ts';
import { DamagedError, TruncatedError } from './faults.ts';
import { Unpacked } from './unpacked.ts';

const [STORED, DEFLATED] = [0, 8];
const LOCAL_SIGNATURE = 0x04034b50;
const LOCAL_HEADER_BYTES = 30;
/** An entry this small is read in one go with its header, whose name and extras seldom pass 1 kB. */
const [SMALL_ENTRY, LIKELY_HEADER] = [1 << 20, 1 << 10];
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);
const DEFLATE_BLOCK = 0xffff;

/** A zip's files in the order in which they lie. */
export async function listZip(zip: Bytes): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  const reader = new ZipReader(new SliceReader(zip), {
    // Its checks protect those who write entries to disk. Here a name is only ever read.
    strictness: 'tolerant',
    filenameValidation: 'tolerant',
    decodeText: decodeName,
  });
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (!entry.directory) checkEntries(entries.push(new ZipEntry(zip, entry)));
    }
  } catch (error) {
    if (error instanceof UserError || error instanceof DOMException) throw error;
    const [p, k] = await readHead(zip, 2);
    // The directory is the last thing in a zip.
    throw zip.size < 2 || (p === 0x50 && k === 0x4b)
      ? new TruncatedError()
      : new DamagedError('zip');
  }
  return entries.sort((a, b) => a.offset - b.offset);
}

/**
 * Only what it takes to read one file. zip.js's own entries weigh kilobytes each and build several
 * streams for every read, and a category has up to 600,000 files.
 */
export class ZipEntry extends Unpacked {
  readonly name: string;
  readonly size: number;
  readonly offset: number;
  private readonly zip: Bytes;
  private readonly packedSize: number;
  private readonly checksum: number;
  /** Undefined if it is encrypted. */
  private readonly method?: number;

  constructor(zip: Bytes, entry: Entry) {
    super();
    this.zip = zip;
    // Windows PowerShell writes backslashes.
    this.name = entry.filename.replaceAll('\\', '/');
    this.size = entry.uncompressedSize;
    this.offset = entry.offset;
    this.packedSize = entry.compressedSize;
    this.checksum = entry.signature ?? 0;
    this.method = entry.encrypted ? undefined : entry.compressionMethod;
  }

  /** Why it cannot be read, if it cannot. */
  get refusal(): UserError | undefined {
    return this.method === STORED || this.method === DEFLATED ? undefined : unreadable(this.method);
  }

  /** The entry where it lies in the zip, if it is not compressed. */
  async inPlace(): Promise<Bytes | undefined> {
    return this.method === STORED ? this.packed() : undefined;
  }

  async *chunks(onShare?: OnShare): AsyncGenerator<Chunk> {
    let read = 0;
    for await (const chunk of gunzip(this.asGzip(), 'zip')) {
      if ((read += chunk.length) > this.size) throw new DamagedError('zip');
      onShare?.(read / this.size);
      yield chunk;
    }
  }

  /** A gzip file is the same data between another header and footer, whose checksum gets checked. */
  private async *asGzip(): AsyncGenerator<Chunk> {
    const footer = new DataView(new ArrayBuffer(8));
    footer.setUint32(0, this.checksum, true);
    footer.setUint32(4, this.size % 2 ** 32, true);
    const parts = [GZIP_HEADER];
    for await (const chunk of readChunks(await this.packed())) {
      parts.push(...(this.method === STORED ? storedBlocks(chunk) : [chunk]));
      if (this.packedSize >= SMALL_ENTRY) yield joinChunks(parts.splice(0));
    }
    if (this.method === STORED) parts.push(storedHeader(0, true));
    yield joinChunks([...parts, new Uint8Array(footer.buffer)]);
  }

  private async packed(): Promise<Bytes> {
    const { zip, offset, packedSize } = this;
    const length = packedSize < SMALL_ENTRY ? LIKELY_HEADER + packedSize : LOCAL_HEADER_BYTES;
    const head = await zip.slice!(offset, offset + length).arrayBuffer();
    const header = new DataView(head);
    if (head.byteLength < LOCAL_HEADER_BYTES || header.getUint32(0, true) !== LOCAL_SIGNATURE) {
      throw new DamagedError('zip');
    }
    const start = LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
    const end = start + packedSize;
    return end <= head.byteLength
      ? inMemory(new Uint8Array(head).subarray(start, end))
      : zip.slice!(offset + start, offset + end);
  }
}

/** Uncompressed data as deflate's own uncompressed blocks. */
function storedBlocks(chunk: Chunk): Chunk[] {
  const parts: Chunk[] = [];
  for (let at = 0; at < chunk.length; at += DEFLATE_BLOCK) {
    const block = chunk.subarray(at, at + DEFLATE_BLOCK);
    parts.push(storedHeader(block.length, false), block);
  }
  return parts;
}

function storedHeader(length: number, isLast: boolean): Chunk {
  return Uint8Array.of(Number(isLast), length, length >> 8, ~length, ~length >> 8);
}

class SliceReader extends Reader<Bytes> {
  private readonly bytes: Bytes;

  constructor(bytes: Bytes) {
    super(bytes);
    this.bytes = bytes;
    this.size = bytes.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return new Uint8Array(await this.bytes.slice!(start, start + length).arrayBuffer());
  }
}

const utf8 = new TextDecoder();

/** Names are UTF-8 whether or not the zip says so, but for those that Japanese Windows writes. */
function decodeName(bytes: Uint8Array): string {
  const name = utf8.decode(bytes);
  return name.includes('\ufffd') ? new TextDecoder('shift_jis').decode(bytes) : name;
}

function unreadable(method: number | undefined): UserError {
  return new UserError(
    method === undefined
      ? {
          en: 'The zip has a password. Unpack it, and add the folder.',
          ja: 'zip にパスワードが付いています。展開してからフォルダを追加してください。',
        }
      : {
          en: `The zip uses a compression (method ${method}) that cannot be read here. Unpack it, and add the folder.`,
          ja: `対応していない圧縮方式（${method}）の zip です。展開してからフォルダを追加してください。`,
        },
  );
}
