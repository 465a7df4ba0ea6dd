/**
 * Words for moving through text by key: runs of one script, as in a text editor. The eye can tell
 * where they end, which it cannot for a dictionary's words.
 */
import type { TextIndex, TextRange } from '../corpus/offsets.ts';
import { charactersOf } from '../tokenize/characters.ts';
import { lineAround, placeEdge, type Edge } from './edges.ts';

/** The first word that ends after an index. */
export function wordAfter(text: string, index: number): TextRange | undefined {
  for (let at = index; at < text.length; at = lineAround(text, at).end + 1) {
    const word = wordsOfLine(text, at).find(({ end }) => end > index);
    if (word) return word;
  }
  return undefined;
}

/** The last word that starts before an index. */
function wordBefore(text: string, index: number): TextRange | undefined {
  for (let at = index; at >= 0; at = lineAround(text, at).start - 1) {
    const word = wordsOfLine(text, at).findLast(({ start }) => start < index);
    if (word) return word;
  }
  return undefined;
}

/** The word that follows or precedes a range. */
export function wordBeside(text: string, range: TextRange, step: 1 | -1): TextRange | undefined {
  return step > 0 ? wordAfter(text, range.end) : wordBefore(text, range.start);
}

/** The first word of the next or the previous line that has any. */
export function lineBeside(text: string, range: TextRange, step: 1 | -1): TextRange | undefined {
  const word = wordBeside(text, lineAround(text, range.start), step);
  return word && wordsOfLine(text, word.start)[0];
}

/** Moves one edge to the same edge of the nearest word. Undefined if it cannot move. */
export function nudgeByWord(
  text: string,
  range: TextRange,
  edge: Edge,
  step: 1 | -1,
): TextRange | undefined {
  const nearest = (step > 0 ? wordAfter : wordBefore)(text, range[edge]);
  const grows = edge === (step > 0 ? 'end' : 'start');
  const word = grows ? nearest : nearest && wordBeside(text, nearest, step);
  return word && placeEdge(text, range, edge, word[edge]);
}

/** Passing over a script asks for the same long line once for each of its words. */
let last: { text: string; line: TextRange; words: readonly TextRange[] } | undefined;

function wordsOfLine(text: string, index: number): readonly TextRange[] {
  if (last?.text === text && last.line.start <= index && index <= last.line.end) return last.words;
  const line = lineAround(text, index);
  const words: Record<Edge, TextIndex>[] = [];
  for (const character of charactersOf(text.slice(line.start, line.end))) {
    if (character.script === 'space') continue;
    const end = (line.start + character.end) as TextIndex;
    if (character.continuesRun) words.at(-1)!.end = end;
    else words.push({ start: (line.start + character.start) as TextIndex, end });
  }
  last = { text, line, words };
  return words;
}
