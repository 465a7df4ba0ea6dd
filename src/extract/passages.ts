import type { Range } from '../corpus/offsets.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';
import { Gap, type PageWord } from './reading.ts';

/** One input of the encoder. It tags the words from `start` to `end`; any others are context. */
export interface Passage extends Range<number> {
  readonly ids: Int32Array;
  /** For each tagged word, where its first subword is in `ids`, or 0 if it has none. */
  readonly firstSubwords: Int32Array;
}

export type EncodedWord = Pick<PageWord, 'ids' | 'gap'>;

export interface PassageShape {
  /** The most subwords in a passage, everything included. */
  readonly length: number;
  /** Whether a passage has context: several lines, and an overlap where a line is cut. */
  readonly packed: boolean;
  /** The room that a word without subwords takes: 1 for `lite`, whose passages count words. */
  readonly leastSize: number;
  /** The subwords that head every passage. */
  readonly title: readonly number[];
}

/** The share of a passage that a title may take, and that a cut line repeats on each side. */
const TITLE_SHARE = 1 / 6;
const OVERLAP_SHARE = 1 / 8;

/** Every word is tagged by exactly one passage. A line is cut only if it cannot fit in one. */
export function splitPassages(
  words: readonly EncodedWord[],
  { open, close }: Tokenizer['special'],
  { length, packed, leastSize, title }: PassageShape,
): Passage[] {
  const heading = [open, ...title.slice(0, length * TITLE_SHARE), ...(title.length ? [close] : [])];
  const room = length - heading.length - 1;
  const overlap = packed ? Math.floor(length * OVERLAP_SHARE) : 0;
  // A word longer than a passage, such as a URL, keeps its beginning.
  const size = (index: number): number =>
    Math.min(words[index].ids.length || leastSize, room - overlap);
  const startsLine = (index: number): boolean => (words[index]?.gap ?? Gap.line) === Gap.line;

  const passages: Passage[] = [];
  for (let start = 0; start < words.length; start = passages[passages.length - 1].end) {
    let first = start;
    let used = 0;
    while (!startsLine(first) && used + size(first - 1) <= overlap) used += size(--first);
    let last = start;
    let lineEnd = start;
    while (last < words.length && used + size(last) <= room && (packed || lineEnd === start)) {
      used += size(last++);
      if (startsLine(last)) lineEnd = last;
    }
    let end = lineEnd;
    if (lineEnd > start) last = lineEnd;
    else for (end = last, used = 0; end > start + 1 && used < overlap;) used += size(--end);

    const ids = [...heading];
    const firstSubwords = new Int32Array(end - start);
    for (let index = first; index < last; index++) {
      const isTagged = index >= start && index < end;
      if (isTagged && words[index].ids.length > 0) firstSubwords[index - start] = ids.length;
      const own = words[index].ids;
      for (let nth = 0; nth < Math.min(own.length, size(index)); nth++) ids.push(own[nth]);
    }
    ids.push(close);
    passages.push({ start, end, ids: Int32Array.from(ids), firstSubwords });
  }
  return passages;
}

/** From a value for each subword, [length, columns], to one for each tagged word. */
export function wordRows(
  { ids, firstSubwords }: Pick<Passage, 'ids' | 'firstSubwords'>,
  values: Float32Array,
): Float32Array {
  const columns = values.length / ids.length;
  const rows = new Float32Array(firstSubwords.length * columns);
  firstSubwords.forEach((at, word) =>
    rows.set(values.subarray(at * columns, (at + 1) * columns), word * columns),
  );
  return rows;
}
