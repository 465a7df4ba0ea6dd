import { charactersOf, continuesWord } from './characters.ts';
import type { Tokenizer } from './tokenizer.ts';

const NO_IDS: readonly number[] = [];

/** Words by script alone, with no dictionary and no subwords. */
export const liteTokenizer: Tokenizer = {
  words(line, breaks) {
    const words: { start: number; end: number; ids: readonly number[] }[] = [];
    for (const character of charactersOf(line, breaks)) {
      if (character.script === 'space') continue;
      if (continuesWord(character)) words[words.length - 1].end = character.end;
      else words.push({ start: character.start, end: character.end, ids: NO_IDS });
    }
    return words;
  },
  special: { open: 0, close: 0 },
};
