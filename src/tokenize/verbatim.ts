import type { CodePoints } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';
import { CONTINUATION, type WordPieceVocabulary } from './subword-models.ts';
import type { Word } from './tokenizer.ts';

/** Supplied tokens as the reference pipeline reads them: `##` joins, and nothing else does. */
export function verbatimWords(
  tokens: readonly Token[],
  { ids, unknown }: WordPieceVocabulary,
): Word<CodePoints>[] {
  const words: { start: CodePoints; end: CodePoints; ids: number[] }[] = [];
  for (const { text, start, end } of tokens) {
    if (words.length === 0 || !text.startsWith(CONTINUATION)) words.push({ start, end, ids: [] });
    const word = words[words.length - 1];
    word.end = end;
    word.ids.push(ids[Object.hasOwn(ids, text) ? text : unknown]);
  }
  return words;
}
