import { messageOf, UserError, type Message, type Problem } from '../corpus/problem.ts';
import { checkSize, MAX_TEXT_BYTES } from './limits.ts';

export type Chunk = Uint8Array<ArrayBuffer>;
/** Told how much of a file has been read, from 0 to 1. */
export type OnShare = (share: number) => void;

/** As much of a `Blob` as reading needs, so that files on disk and in archives can be one too. */
export interface Bytes {
  /** For the content of a gz or bz2 file, which does not say, it is the compressed size. */
  readonly size: number;
  arrayBuffer(): Promise<ArrayBuffer>;
  /** Absent where the bytes can only be read from their start. Then there is `chunks`. */
  slice?(start: number, end: number): Bytes;
  chunks?(onShare?: OnShare): AsyncIterable<Chunk>;
}

/** A file that the user gave us, or one in an archive. It is read only when needed. */
export interface InputFile {
  /** With `/` between the folders and archives that it came in, if any. */
  readonly path: string;
  readonly blob: Bytes;
  /** It is cheap to read only in its turn. Going back unpacks its archive again from the start. */
  readonly sequential?: boolean;
}

/** A fault on one line of a file. Lines count from 1. */
export class LineError extends UserError {
  readonly line: number;

  constructor(line: number, text: Message) {
    super(text);
    this.line = line;
  }
}

/** Why a file could not be read, as something to report while the other files load. */
export function problemWith(file: string, error: unknown): Problem {
  return { file, ...(error instanceof LineError && { line: error.line }), cause: messageOf(error) };
}

const CHUNK_BYTES = 1 << 20;

/** A file of any size, a piece at a time. One that is cut short gives what it has, then throws. */
export async function* readChunks(blob: Bytes, onShare?: OnShare): AsyncGenerator<Chunk> {
  if (blob.chunks) return yield* blob.chunks(onShare);
  const { size } = blob;
  for (let start = 0; start < size; start += CHUNK_BYTES) {
    const end = Math.min(start + CHUNK_BYTES, size);
    const chunk = new Uint8Array(await blob.slice!(start, end).arrayBuffer());
    onShare?.(end / size);
    yield chunk;
  }
}

/** The first `length` bytes, or all if there are fewer. */
export async function readHead(blob: Bytes, length: number): Promise<Chunk> {
  if (blob.slice) return new Uint8Array(await blob.slice(0, length).arrayBuffer());
  const chunks: Chunk[] = [];
  let read = 0;
  try {
    for await (const chunk of readChunks(blob)) {
      chunks.push(chunk);
      if ((read += chunk.length) >= length) break;
    }
  } catch (error) {
    // Whoever reads on will meet the fault again.
    if (read === 0) throw error;
  }
  return joinChunks(chunks).subarray(0, length);
}

/** All of a file, given up as soon as it proves larger than `limit`. */
export async function readBytes(blob: Bytes, limit: number): Promise<Chunk> {
  checkSize(blob.size, limit);
  if (!blob.chunks) return new Uint8Array(await blob.arrayBuffer());
  const chunks: Chunk[] = [];
  let read = 0;
  for await (const chunk of blob.chunks()) {
    checkSize((read += chunk.length), limit);
    chunks.push(chunk);
  }
  return joinChunks(chunks);
}

export function inMemory(bytes: Chunk): Bytes {
  return {
    size: bytes.length,
    arrayBuffer: async () => bytes.slice().buffer,
    slice: (start, end) => inMemory(bytes.subarray(start, end)),
  };
}

export function joinChunks(chunks: readonly Uint8Array[]): Chunk {
  const joined = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

const decoder = new TextDecoder('utf-8', { fatal: true });

export async function readText({ blob }: InputFile, limit = MAX_TEXT_BYTES): Promise<string> {
  return decodeText(await readBytes(blob, limit));
}

/** Text with line ends as SHINRA's tools see them in Python's text mode. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new UserError({
      en: 'This is not UTF-8 text. Save it as UTF-8 and try again.',
      ja: 'UTF-8 のテキストではありません。UTF-8 で保存し直してください。',
    });
  }
}

/** For files that mean nothing when empty, which is how a failed download or copy ends. */
export async function readFilledText(file: InputFile, limit?: number): Promise<string> {
  const text = await readText(file, limit);
  if (/\S/.test(text)) return text;
  throw new UserError({ en: 'The file is empty.', ja: 'ファイルが空です。' });
}
