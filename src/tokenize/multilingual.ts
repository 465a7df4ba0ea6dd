// Tokenizers that know nothing of Japanese words: BERT's WordPiece and XLM-R's Unigram.
// A "chunk" is what their own pre-tokeniser would hand to the subword model.
import { joinSubwords, normalizeLine, type NormalizedLine, type Subword } from './alignment.ts';
import { continuesWord } from './characters.ts';
import { remember } from './remember.ts';
import type { SubwordModel } from './subword-models.ts';
import type { Tokenizer } from './tokenizer.ts';

export interface Pipeline {
  normalize(character: string): string;
  /** Global. Matches each chunk of normalised text. */
  readonly chunks: RegExp;
  readonly model: SubwordModel;
  /** If not, nothing is cut at scripts, and a lone ▁ leads its word, as it does in transformers. */
  readonly isOurs: boolean;
  readonly special: Tokenizer['special'];
}

const JAPANESE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;
/** Shorter than WordPiece's limit, past which a whole run of kana would be one unknown word. */
const MAX_JAPANESE_PART = 48;

export function multilingualTokenizer({
  chunks,
  model,
  special,
  isOurs,
  ...rest
}: Pipeline): Tokenizer {
  const normalize = remember(rest.normalize);
  return {
    special,
    words(source, breaks) {
      const line = normalizeLine(source, breaks, normalize);
      const subwords: Subword[] = [];
      for (const { 0: chunk, index } of line.text.matchAll(chunks)) {
        let at = index;
        for (const partEnd of partEnds(line, chunk, index, isOurs)) {
          const part = line.text.slice(at, partEnd);
          for (const { id, length } of at === index
            ? model.opening(part)
            : model.continuing(part)) {
            const first = line.sources[at];
            at += length;
            const emptyEnd = isOurs ? first.start : first.end;
            const end = length > 0 ? line.sources[at - 1].end : emptyEnd;
            subwords.push({ id, start: first.start, end, continuesWord: continuesWord(first) });
          }
        }
      }
      return joinSubwords(subwords);
    },
  };
}

/**
 * Where a chunk is cut before it is split into subwords. With no spaces in Japanese, a subword such
 * as 年に would hide a span's edge, so each change of script is a cut. Other text is cut at breaks
 * alone, and keeps the ids that the model was pretrained on.
 */
function partEnds(
  { sources, breaks }: NormalizedLine,
  chunk: string,
  start: number,
  isOurs: boolean,
): number[] {
  const japanese = isOurs && JAPANESE.test(chunk);
  const end = start + chunk.length;
  const ends: number[] = [];
  for (let at = start + 1; at < end; at++) {
    if (sources[at] === sources[at - 1]) continue;
    const tooLong = at - (ends.at(-1) ?? start) >= MAX_JAPANESE_PART;
    if (breaks.has(at) || (japanese && (tooLong || !sources[at].continuesRun))) ends.push(at);
  }
  ends.push(end);
  return ends;
}
