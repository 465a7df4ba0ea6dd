/**
 * Most sentences of an article hold no value. A fine-tuned encoder learns from those that do, from
 * the others that most look as if they might, and from a few more at random.
 */
import type { Range } from '../corpus/offsets.ts';
import { shuffled, type Random } from '../model/random.ts';
import type { Knowledge } from './examples.ts';
import { sentencesOf } from './gate.ts';
import type { Passage } from './passages.ts';
import { wordsOfSpan, type PreparedPage } from './prepare.ts';

/** Words with no label for each word of a labelled sentence. More would mostly repeat "no". */
const PROMISING_SHARE = 1;
const RANDOM_SHARE = 0.5;
/** A page with few labels counts as having this many such words, so a short one is read whole. */
const LEAST_MARKED = 160;

/** For each word, 1 if the encoder learns from it. `promises` are the features', for each word. */
export function wordsInFocus(
  page: PreparedPage,
  { spans, rejected }: Knowledge,
  promises: Float32Array,
  random: Random,
): Uint8Array {
  const isKept = new Uint8Array(page.words.length);
  for (const span of [...spans, ...rejected]) {
    const touched = wordsOfSpan(page, span);
    if (touched) isKept.fill(1, touched.start, touched.end);
  }
  const keep = (sentences: readonly Range<number>[], most: number): number => {
    let words = 0;
    for (const { start, end } of sentences) {
      if (words >= most) break;
      isKept.fill(1, start, end);
      words += end - start;
    }
    return words;
  };
  const sentences = sentencesOf(page);
  const isTouched = ({ start, end }: Range<number>): boolean =>
    isKept.subarray(start, end).includes(1);
  const rest = (): Range<number>[] => sentences.filter((sentence) => !isTouched(sentence));
  const marked = Math.max(keep(sentences.filter(isTouched), Infinity), LEAST_MARKED);
  // Subtracting would not order two promises of minus infinity.
  const byPromise = (a: Range<number>, b: Range<number>): number =>
    Number(promises[a.start] < promises[b.start]) - Number(promises[a.start] > promises[b.start]);
  keep(rest().sort(byPromise), PROMISING_SHARE * marked);
  keep(shuffled(rest(), random), RANDOM_SHARE * marked);
  return isKept;
}

/** The page with only these words, and without features. */
export function narrowedPage(page: PreparedPage, isKept: Uint8Array): PreparedPage {
  const passages: Passage[] = [];
  for (const { start, ids, firstSubwords: all } of page.passagesOf!(isKept)) {
    const firstSubwords = all.filter((_, word) => isKept[start + word]);
    const first = passages.at(-1)?.end ?? 0;
    if (firstSubwords.length > 0)
      passages.push({ start: first, end: first + firstSubwords.length, ids, firstSubwords });
  }
  return {
    text: page.text,
    words: page.words.filter((_, word) => isKept[word]),
    gaps: page.gaps.filter((_, word) => isKept[word]),
    features: new Int32Array(),
    passages,
  };
}
