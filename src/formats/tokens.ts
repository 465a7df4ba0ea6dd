import type { CodePoints, Lines, TextIndex } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';
import { UNKNOWN } from '../corpus/rebuilt-text.ts';
import { LineError } from './input-file.ts';

type TokenLines = readonly (readonly Token[])[];

/** Normalising changes a few tokens in a hundred; a wrong vocabulary or page changes most. */
const MIN_AGREEMENT = 0.7;
const FEWEST_TO_JUDGE = 20;
/** Far beyond any real line. It keeps damaged offsets from filling memory with spaces. */
const MAX_OFFSET = 1_000_000;
/** Beyond that, the characters that tokens may cover or skip, for each character of their file. */
const MAX_REACH = 10;
const TRIPLE = /^(\d+),(\d+),(\d+)$/;

/** Tells a loose token file, even a damaged one, from plain text. */
export function looksLikeTokens(text: string): boolean {
  const words = text.trimStart().split(/\s+/, 50).filter(Boolean);
  return words.filter((word) => TRIPLE.test(word)).length > words.length / 2;
}

/** Word `n` is line `n`, even where that line is empty. */
export function readVocabulary(text: string): string[] {
  return text
    .replace(/(?<!\n)\n+$/, '')
    .split('\n')
    .map((word) => word.replace(/(?<![ \t])[ \t]+$/, ''));
}

/** One list for each line. Without a vocabulary it checks the form only, and every text is empty. */
export function readTokens(text: string, vocabulary?: readonly string[]): Token[][] {
  let allowance = MAX_OFFSET + MAX_REACH * text.length;
  return text.split('\n').map((line, index) => {
    let lastEnd = 0;
    return (line.match(/\S+/g) ?? []).map((triple) => {
      const match = TRIPLE.exec(triple);
      if (!match || +match[2] > +match[3] || +match[3] > MAX_OFFSET) {
        const shown = triple.slice(0, 40);
        throw new LineError(index + 1, {
          en: `“${shown}” is not a token. Expected vocabId,start,end.`,
          ja: `「${shown}」はトークン（語彙ID,開始,終了）ではありません。`,
        });
      }
      allowance -= +match[3] - Math.min(lastEnd, +match[2]);
      lastEnd = +match[3];
      if (allowance < 0) {
        throw new LineError(index + 1, {
          en: 'The offsets up to here reach far beyond any text that these tokens could come from.',
          ja: 'この行までのオフセットが、トークンの数に比べて大きすぎます。',
        });
      }
      const word = vocabulary ? vocabulary[+match[1]] : '';
      if (word === undefined) {
        throw new LineError(index + 1, {
          en: `Token id ${match[1]} is not in vocab.txt. Add the vocab.txt that came with this tokens folder.`,
          ja: `トークンID ${match[1]} が vocab.txt にありません。この tokens フォルダに付属の vocab.txt を追加してください。`,
        });
      }
      return { text: word, start: +match[2] as CodePoints, end: +match[3] as CodePoints };
    });
  });
}

/**
 * Ids mean nothing under another vocabulary, such as BERT's own. Under the right one nearly every
 * word is as long as its range.
 */
export function fitsVocabulary(lines: TokenLines): boolean {
  const known = lines.flat().filter(({ text }) => text !== '[UNK]');
  const fitting = known.filter((token) => bare(token).length === token.end - token.start);
  return known.length < FEWEST_TO_JUDGE || fitting.length >= MIN_AGREEMENT * known.length;
}

/** Whether the tokens were made from this text, and not from another snapshot of the page. */
export function fitsText(lines: TokenLines, text: Lines<TextIndex>): boolean {
  let known = 0;
  let fitting = 0;
  for (const [line, tokens] of lines.entries()) {
    const characters = line < text.count ? Array.from(text.slice(text.line(line))) : [];
    for (const token of tokens) {
      if (token.end > characters.length) return false;
      if (token.text === '[UNK]') continue;
      known++;
      const source = characters.slice(token.start, token.end).join('');
      if (source === bare(token) || fold(source).includes(fold(bare(token)))) fitting++;
    }
  }
  return fitting >= MIN_AGREEMENT * known;
}

/** Whether text rebuilt from tokens can stand for `source`, given what tokenising loses. */
export function couldBeRebuiltFrom(rebuilt: string, source: string): boolean {
  const [ours, theirs] = [Array.from(rebuilt), Array.from(source)];
  if (ours.length !== theirs.length) return false;
  // Where normalising changes the length, as for ㎡ or ｶﾞ, a token's later characters shift.
  if (Array.from(source.normalize('NFKC')).length !== theirs.length) return true;
  return ours.every(
    (character, at) =>
      character === UNKNOWN ||
      fold(character) === fold(theirs[at]) ||
      (character === ' ' && /[\s\p{C}]/u.test(theirs[at])),
  );
}

function bare({ text }: Token): string {
  return text.replace(/^##(?=.)/, '');
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}
