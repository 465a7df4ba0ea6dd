// "Source" is the line as the page has it, and "normalised" is the text that the model reads.
import type { Range } from '../corpus/offsets.ts';
import { charactersOf, type Character } from './characters.ts';
import type { Word } from './tokenizer.ts';

export interface NormalizedLine {
  readonly text: string;
  /** For each UTF-16 unit of `text`, the source character that it came from. */
  readonly sources: readonly Character[];
  /** The indexes of `text` that no subword may cross. */
  readonly breaks: ReadonlySet<number>;
}

/** A subword and the source that it covers. Two can share a character, as those of ㈱ do. */
export interface Subword<Offset extends number = number> extends Range<Offset> {
  readonly id: number;
  readonly continuesWord: boolean;
}

/** Normalises one character at a time, so that every unit of the result knows its source. */
export function normalizeLine(
  line: string,
  sourceBreaks: readonly number[] | undefined,
  normalize: (character: string) => string,
): NormalizedLine {
  let text = '';
  const sources: Character[] = [];
  const breaks = new Set<number>();
  for (const character of charactersOf(line, sourceBreaks)) {
    if (character.afterBreak) breaks.add(text.length);
    text += normalize(line.slice(character.start, character.end));
    while (sources.length < text.length) sources.push(character);
  }
  return { text, sources, breaks };
}

/** Subwords that share a character stay together, and one that covers nothing never leads. */
export function joinSubwords<Offset extends number>(
  subwords: readonly Subword<Offset>[],
): Word<Offset>[] {
  const words: { start: Offset; end: Offset; ids: number[] }[] = [];
  for (const { id, start, end, continuesWord } of subwords) {
    const word = words.at(-1);
    if (start === end) {
      word?.ids.push(id);
    } else if (word && (start < word.end || (continuesWord && start === word.end))) {
      word.ids.push(id);
      if (end > word.end) word.end = end;
    } else {
      words.push({ start, end, ids: [id] });
    }
  }
  return words;
}
