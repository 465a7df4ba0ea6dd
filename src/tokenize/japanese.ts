import type { CodePoints } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';
import { joinSubwords, normalizeLine, type Subword } from './alignment.ts';
import type { Dictionary } from './ipadic.ts';
import { mecabWords } from './mecab.ts';
import { remember } from './remember.ts';
import { CONTINUATION, wordPieceModel, type WordPieceVocabulary } from './subword-models.ts';
import type { Tokenizer } from './tokenizer.ts';

export interface JapaneseTokenizer extends Required<Tokenizer> {
  /** What `words` is made from: the tokens of SHINRA's tokenised distribution. */
  subwords(line: string, breaks?: readonly number[]): Subword[];
}

/** BertJapaneseTokenizer: NFKC, then MeCab's words, then WordPiece inside each. */
export function japaneseTokenizer(
  dictionary: Dictionary,
  vocabulary: WordPieceVocabulary,
  special: Tokenizer['special'],
): JapaneseTokenizer {
  const model = wordPieceModel(vocabulary);
  const normalize = remember((character) => character.normalize('NFKC').replace(/[\s\0]/g, ' '));

  function subwords(source: string, sourceBreaks?: readonly number[]): Subword[] {
    const { text, sources, breaks } = normalizeLine(source, sourceBreaks, normalize);
    const result: Subword[] = [];
    for (const word of mecabWords(dictionary, text, breaks)) {
      let at = word.start;
      for (const { id, length } of model.opening(text.slice(word.start, word.end))) {
        const { start } = sources[at];
        result.push({
          id,
          start,
          end: sources[at + length - 1].end,
          continuesWord: at > word.start,
        });
        at += length;
      }
    }
    return result;
  }

  return {
    special,
    subwords,
    words: (line, breaks) => joinSubwords(subwords(line, breaks)),
    suppliedWords(tokens) {
      const supplied: Subword<CodePoints>[] = [];
      for (const token of tokens) {
        const { text, start, end } = token;
        if (!Object.hasOwn(vocabulary.ids, text)) return undefined;
        supplied.push({ id: vocabulary.ids[text], start, end, continuesWord: continues(token) });
      }
      return joinSubwords(supplied);
    },
  };
}

/** A run of marks can itself begin with `##`, and then its range is as long as its whole text. */
function continues({ text, start, end }: Token): boolean {
  return text.startsWith(CONTINUATION) && (end - start !== text.length || /\p{L}/u.test(text));
}
