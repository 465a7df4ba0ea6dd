import type { Lines, Range, TextIndex, TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import type { Span } from '../corpus/span.ts';
import { liteTokenizer } from '../tokenize/lite.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';
import { wordFeatures } from './features.ts';
import { splitPassages, type EncodedWord, type Passage } from './passages.ts';
import { readWords, wordsIn, type PageWord } from './reading.ts';
import type { WordSpan } from './tags.ts';

/** What a decoder sees of some consecutive words, besides the encoder's logits. */
export interface WordTraits {
  readonly gaps: Uint8Array;
  /** Empty for a method that has none. */
  readonly features: Int32Array;
}

/** A page as a model reads it. */
export interface PreparedPage extends WordTraits {
  readonly text: Lines<TextIndex>;
  readonly words: readonly TextRange[];
  readonly passages: readonly Passage[];
  /** The passages that read only the words marked 1. Absent for `lite`. */
  readonly passagesOf?: (isRead: Uint8Array) => Passage[];
  /** Present once a gate has been applied. The words marked 0 are no value. */
  readonly isRead?: Uint8Array;
}

export interface Reader {
  readonly tokenizer: Tokenizer;
  /** The most subwords that the encoder takes. Absent for `lite`. */
  readonly maxLength?: number;
  readonly method:
    | { readonly kind: 'crf'; readonly context: boolean }
    | { readonly kind: 'reference' }
    | { readonly kind: 'labels' };
}

export const LITE_READER: Reader = {
  tokenizer: liteTokenizer,
  method: { kind: 'crf', context: true },
};

/** Longer passages give more context, but attention's cost grows with the square of the length. */
const PASSAGE_SUBWORDS = 256;
/** `lite` sees context through its features, and learns faster from many short passages. */
const LITE_PASSAGE_WORDS = 128;
/** Contents, navigation boxes, notices and lists of sources: a quarter of a page, with few values. */
const FURNITURE = /^(?:toc|navbox|asbox|ambox|reflist|mw-references-wrap)$/;

export function preparePage(page: Page, { tokenizer, maxLength, method }: Reader): PreparedPage {
  const { text } = page;
  const isOurs = method.kind === 'crf';
  // The reference reads every line, menus and scripts included, and knows nothing of layout.
  const words =
    method.kind !== 'reference'
      ? readWords(page, tokenizer, page.body)
      : readWords({ ...page, layout: undefined }, tokenizer, {
          start: text.line(0).start,
          end: text.line(text.count - 1).end,
        });
  const packed = isOurs && method.context;
  const length = maxLength && Math.min(maxLength, packed ? PASSAGE_SUBWORDS : Infinity);
  const shape = {
    length: length ?? LITE_PASSAGE_WORDS,
    packed,
    leastSize: length ? 0 : 1,
    title: packed ? tokenizer.words(page.title).flatMap(({ ids }) => ids) : [],
  };
  const encoded = isOurs ? words.map(withoutFurniture) : words;
  return {
    text,
    words,
    gaps: new Uint8Array(words.map(({ gap }) => gap)),
    features: isOurs ? wordFeatures(page, words) : new Int32Array(),
    passages: splitPassages(encoded, tokenizer.special, shape),
    passagesOf: length ? passageMaker(encoded, tokenizer.special, shape) : undefined,
  };
}

/** A word without subwords costs the encoder nothing, and its features still tag it. */
function withoutFurniture({ ids, gap, surroundings }: PageWord): EncodedWord {
  return { gap, ids: ids.length > 0 && FURNITURE.test(surroundings?.box ?? '') ? [] : ids };
}

/** It stands apart so that a held-out page keeps no more than these in memory. */
function passageMaker(
  ...[words, special, shape]: Parameters<typeof splitPassages>
): PreparedPage['passagesOf'] {
  return (isRead) => {
    const kept = words.map((word, at) => (isRead[at] ? word : { gap: word.gap, ids: [] }));
    return splitPassages(kept, special, shape);
  };
}

/** For a page that is held for long: its words would keep its whole layout in memory. */
export function withBareWords(page: PreparedPage): PreparedPage {
  return { ...page, words: page.words.map(({ start, end }) => ({ start, end })) };
}

/** The words that a span touches. Undefined if the model reads none of it. */
export function wordsOfSpan({ text, words }: PreparedPage, span: Span): Range<number> | undefined {
  const range = text.indexes(span);
  const touched = range && wordsIn(words, range);
  return touched && touched.start < touched.end ? touched : undefined;
}

export function spanOf(
  { text, words }: PreparedPage,
  { attribute, start, end }: WordSpan,
  attributes: readonly string[],
): Span {
  const range = { start: words[start].start, end: words[end - 1].end };
  return { attribute: attributes[attribute], ...text.positions(range) };
}
