import type { CodePoints } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';
import { LineError } from './input-file.ts';

/** Far beyond any real line. It keeps a damaged offset from filling memory with spaces. */
const MAX_OFFSET = 1_000_000;
const TRIPLE = /^(\d+),(\d+),(\d+)$/;

/** A token file starts with `vocabId,start,end`, the start before the end. */
export function looksLikeTokens(text: string): boolean {
  // A leading zero tells a number such as 1,234,000 from a triple.
  const match = /^\s*\d+,(0|[1-9]\d*),([1-9]\d*)(?: \d+,\d+,\d+)*[ \t]*(?:\n\s*\d+,|\s*$)/.exec(
    text,
  );
  return match !== null && Number(match[1]) < Number(match[2]);
}

/** Word `n` is line `n`, even where that line is empty. */
export function readVocabulary(text: string): string[] {
  return text.replace(/\n+$/, '').split('\n');
}

/** One list for each line. Without a vocabulary it checks the form only, and every text is empty. */
export function readTokens(text: string, vocabulary?: readonly string[]): Token[][] {
  return text.split('\n').map((line, index) => {
    let lastStart = 0;
    return (line.match(/\S+/g) ?? []).map((triple) => {
      const match = TRIPLE.exec(triple);
      const [id, start, end] = match ? [+match[1], +match[2], +match[3]] : [];
      if (!(start! >= lastStart && start! <= end! && end! <= MAX_OFFSET)) {
        const shown = triple.slice(0, 40);
        throw new LineError(index + 1, {
          en: `“${shown}” is not a token. Expected vocabId,start,end in reading order.`,
          ja: `「${shown}」はトークンではありません。語彙ID,開始,終了 が先頭から順に並んでいる必要があります。`,
        });
      }
      if (vocabulary && id! >= vocabulary.length) {
        throw new LineError(index + 1, {
          en: `Token id ${id} is not in vocab.txt. Use the vocab.txt that came with this tokens folder.`,
          ja: `トークンID ${id} が vocab.txt にありません。この tokens フォルダに付属の vocab.txt を使ってください。`,
        });
      }
      lastStart = start!;
      return { text: vocabulary?.[id!] ?? '', start: start as CodePoints, end: end as CodePoints };
    });
  });
}

/**
 * Ids mean nothing under another vocabulary, such as BERT's own. Under the right one nearly every
 * word is as long as its range, and under a wrong one about a third are.
 */
export function fitsVocabulary(lines: readonly (readonly Token[])[]): boolean {
  const tokens = lines.flat().filter(({ text }) => text !== '[UNK]');
  const fitting = tokens.filter(
    ({ text, start, end }) => text.length - (text.startsWith('##') ? 2 : 0) === end - start,
  );
  return tokens.length < 20 || fitting.length >= 0.7 * tokens.length;
}
