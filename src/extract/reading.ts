import { bisect, type TextIndex, type TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import type { Tokenizer, Word } from '../tokenize/tokenizer.ts';
import { stretchesOf, type Stretch, type Surroundings } from './surroundings.ts';

/** What lies between a word and the one before it. A higher value parts them more. */
export const Gap = { none: 0, space: 1, block: 2, line: 3 } as const;
export type Gap = (typeof Gap)[keyof typeof Gap];

export interface PageWord extends Word<TextIndex> {
  readonly line: number;
  readonly gap: Gap;
  readonly surroundings?: Surroundings;
}

/** The words of a part of a page, in order. They break at the edges of its layout's elements. */
export function readWords(page: Page, tokenizer: Tokenizer, part: TextRange): PageWord[] {
  const { text } = page;
  const stretches = page.layout ? stretchesOf(page.layout, text.source) : [];
  const words: PageWord[] = [];
  let stretch = 0;
  for (let line = text.lineAt(part.start); line <= text.lineAt(part.end); line++) {
    let previousEnd: number | undefined;
    for (const { start, end, ids } of lineWords(page, line, part, tokenizer, stretches)) {
      let gap: Gap =
        previousEnd === undefined ? Gap.line : start > previousEnd ? Gap.space : Gap.none;
      while (stretch < stretches.length && stretches[stretch].end <= start) {
        if (stretches[++stretch]?.parted && gap < Gap.block) gap = Gap.block;
      }
      const within: Stretch | undefined = stretches[stretch];
      if (within?.isCode) continue;
      words.push({ start, end, ids, line, gap, surroundings: within?.surroundings });
      previousEnd = end;
    }
  }
  return words;
}

function lineWords(
  { text, tokens }: Page,
  line: number,
  part: TextRange,
  tokenizer: Tokenizer,
  stretches: readonly Stretch[],
): Word<TextIndex>[] {
  const whole = text.line(line);
  const start = Math.max(whole.start, part.start);
  const end = Math.min(whole.end, part.end);
  // An empty line of tokens may be one that SHINRA's tokeniser failed on.
  const supplied = tokens?.[line]?.length ? tokenizer.suppliedWords?.(tokens[line]) : undefined;
  const placed = supplied?.map(({ start, end, ids }) => ({
    start: text.index({ line, offset: start }),
    end: text.index({ line, offset: end }),
    ids,
  }));
  if (placed?.every((word): word is Word<TextIndex> => word.end !== undefined)) {
    return placed.filter((word) => word.start >= start && word.end <= end);
  }
  const breaks: number[] = [];
  let next = bisect(stretches.length, (index) => stretches[index].start > start);
  for (; next < stretches.length && stretches[next].start < end; next++) {
    breaks.push(stretches[next].start - start);
  }
  return tokenizer.words(text.source.slice(start, end), breaks).map((word) => ({
    start: (start + word.start) as TextIndex,
    end: (start + word.end) as TextIndex,
    ids: word.ids,
  }));
}

/** The words that a range touches, as a range of their indexes. It may be empty. */
export function wordsIn(
  words: readonly TextRange[],
  range: TextRange,
): { start: number; end: number } {
  return {
    start: bisect(words.length, (index) => words[index].end > range.start),
    end: bisect(words.length, (index) => words[index].start >= range.end),
  };
}
