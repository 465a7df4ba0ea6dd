import { decodeText, joinChunks, readChunks, type Chunk, type InputFile } from './input-file.ts';
import { checkSize, MAX_TEXT_BYTES } from './limits.ts';

/** Text that should be one JSON object, and the line where it starts, counted from 1. */
export interface JsonPiece {
  readonly json: string;
  readonly line: number;
}

/**
 * Cuts a file into its outermost objects, however they are spread over lines, in an array or not.
 * `JSON.parse` on the whole would lose the line numbers, and every good record to one bad one.
 * What is not an object comes out too, as a piece that will not parse as one.
 */
export function splitObjects(text: string): Generator<JsonPiece> {
  return splitPart(text, { line: 1, openArrays: 0 }, true);
}

const [NEWLINE, OPEN_BRACE] = [0x0a, 0x7b];

/** As `splitObjects`, a stretch of the file at a time, so that JSON lines may be of any size. */
export async function* readObjects({ blob }: InputFile): AsyncGenerator<Iterable<JsonPiece>> {
  const place = { line: 1, openArrays: 0 };
  let pending: Chunk[] = [];
  let length = 0;
  for await (const chunk of readChunks(blob)) {
    const cut = chunk.findLastIndex((byte, at) => byte === OPEN_BRACE && chunk[at - 1] === NEWLINE);
    if (cut < 0) {
      checkSize((length += chunk.length), MAX_TEXT_BYTES);
      pending.push(chunk);
      continue;
    }
    yield splitPart(decodeText(joinChunks([...pending, chunk.subarray(0, cut)])), place, false);
    [pending, length] = [[chunk.subarray(cut)], chunk.length - cut];
  }
  yield splitPart(decodeText(joinChunks(pending)), place, true);
}

function* splitPart(
  text: string,
  place: { line: number; openArrays: number },
  isLast: boolean,
): Generator<JsonPiece> {
  let { line, openArrays } = place;
  for (let at = 0; at < text.length;) {
    const character = text[at];
    if (character === '\n') line++;
    else if (character === '[') openArrays++;
    else if (character === ']') openArrays--;
    // `\s` covers the byte order mark that joining two files leaves in the middle.
    else if (!/[\s,]/.test(character)) {
      const end = character === '{' ? objectEnd(text, at) : lineEnd(text, at);
      const json = text.slice(at, end);
      yield { json, line };
      line += json.split('\n').length - 1;
      at = end;
      continue;
    }
    at++;
  }
  Object.assign(place, { line, openArrays });
  if (isLast && openArrays > 0) yield { json: '[', line };
}

function objectEnd(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '\n') {
      // No record has an inner object at the very start of a line, so this one was cut short.
      if (text[at + 1] === '{') return at;
      inString = false;
    } else if (inString) {
      if (character === '\\' && text[at + 1] !== '\n') at++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}

function lineEnd(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end < 0 ? text.length : end;
}
