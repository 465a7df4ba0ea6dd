import { Unigram, WordPiece } from '@huggingface/tokenizers';
import { remember } from './remember.ts';

export interface Piece {
  readonly id: number;
  /** UTF-16 units of normalised text, without `##` or `▁`. */
  readonly length: number;
}

/** Splits normalised text that has no space in it. The pieces' lengths add up to the text's. */
export interface SubwordModel {
  /** For text that follows a space or starts a line. */
  opening(text: string): readonly Piece[];
  /** For text that goes on from other text. */
  continuing(text: string): readonly Piece[];
}

export const CONTINUATION = '##';
const SPACE = '▁';

export interface WordPieceVocabulary {
  readonly ids: Record<string, number>;
  readonly unknown: string;
  /** A longer word is unknown. */
  readonly maxWordLength: number;
}

export function wordPieceModel({ ids, unknown, maxWordLength }: WordPieceVocabulary): SubwordModel {
  const model = new WordPiece({
    type: 'WordPiece',
    vocab: ids,
    unk_token: unknown,
    continuing_subword_prefix: CONTINUATION,
    max_input_chars_per_word: Infinity,
  });
  // The library cannot start in mid-word, so a continuation is led by a token that is then dropped.
  function split(text: string, lead: '' | typeof unknown): Piece[] {
    const fits = text.length <= maxWordLength || Array.from(text).length <= maxWordLength;
    const tokens = fits ? model.encode([lead + text]) : [unknown];
    if (tokens.length === 1 && tokens[0] === unknown) {
      return [{ id: ids[unknown], length: text.length }];
    }
    return tokens
      .map((token, nth) => ({
        id: ids[token],
        length: token.length - (nth > 0 ? CONTINUATION.length : 0),
      }))
      .slice(lead ? 1 : 0);
  }
  return {
    opening: remember((text) => split(text, '')),
    continuing: remember((text) => split(text, unknown)),
  };
}

export interface UnigramVocabulary {
  readonly scores: [piece: string, score: number][];
  readonly unknownId: number;
  readonly specialIds: ReadonlySet<number>;
}

export function unigramModel({ scores, unknownId, specialIds }: UnigramVocabulary): SubwordModel {
  // No text has a space, so a page that says "</s>" does not close its sequence.
  const vocab = scores.map((entry, id): typeof entry => (specialIds.has(id) ? [' ', 0] : entry));
  const model = new Unigram({ type: 'Unigram', vocab, unk_id: unknownId }, ' ');
  function split(text: string, lead: '' | typeof SPACE): Piece[] {
    const pieces: { id: number; length: number }[] = [];
    for (const token of model.tokenize(lead + text)) {
      const id = model.tokens_to_ids.get(token) ?? unknownId;
      const last = pieces.at(-1);
      if (id === unknownId && last?.id === unknownId) last.length += token.length;
      else pieces.push({ id, length: token.length - (last ? 0 : lead.length) });
    }
    return pieces;
  }
  return {
    opening: remember((text) => split(text, SPACE)),
    continuing: remember((text) => split(text, '')),
  };
}
