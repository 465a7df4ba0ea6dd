import type { Problem } from '../corpus/problem.ts';
import {
  decodeText,
  joinChunks,
  problemWith,
  readChunks,
  type Chunk,
  type InputFile,
} from './input-file.ts';
import { checkSize, MAX_TEXT_BYTES } from './limits.ts';
import { readRecords } from './record-reader.ts';
import type { FiledRecord } from './record.ts';

const [LF, CR, OPEN, CLOSE] = new TextEncoder().encode('\n\r{}');

/**
 * A file's records and faults. JSON lines are read a piece at a time, since a large category's
 * result is longer than any string. An array is read whole.
 */
export async function* streamRecords(file: InputFile): AsyncGenerator<FiledRecord | Problem> {
  let linesBefore = 0;
  try {
    for await (const text of piecesOf(file)) {
      const { records, problems } = readRecords(file.path, text);
      for (const entry of [...records, ...problems])
        yield { ...entry, line: linesBefore + entry.line! };
      linesBefore += text.split('\n').length - 1;
    }
  } catch (error) {
    yield problemWith(file.path, error);
  }
}

async function* piecesOf({ blob }: InputFile): AsyncGenerator<string> {
  let held: Chunk[] = [];
  let size = 0;
  for await (const chunk of readChunks(blob)) {
    const cut = lastRecordStart(chunk);
    if (cut > 0) {
      yield decodeText(joinChunks([...held, chunk.subarray(0, cut)]));
      [held, size] = [[], 0];
    }
    held.push(chunk.subarray(cut));
    checkSize((size += chunk.length - cut), MAX_TEXT_BYTES);
  }
  yield decodeText(joinChunks(held));
}

/** Where a line begins with `{` after one that ends with `}`, which no array has. Or else 0. */
function lastRecordStart(bytes: Chunk): number {
  for (let at = bytes.lastIndexOf(LF); at > 0; at = bytes.lastIndexOf(LF, at - 1)) {
    const before = bytes[at - 1] === CR ? bytes[at - 2] : bytes[at - 1];
    if (before === CLOSE && bytes[at + 1] === OPEN) return at + 1;
  }
  return 0;
}
