import { overlaps } from '../corpus/offsets.ts';
import type { Span } from '../corpus/span.ts';
import { shuffled, type Random } from '../model/random.ts';
import type { Passage } from './passages.ts';
import { wordsOfSpan, type PreparedPage, type WordTraits } from './prepare.ts';
import { Gap } from './reading.ts';
import type { WordLabels, WordSpan } from './tags.ts';

/** What people know of a page: imported labels with their corrections applied. */
export interface Knowledge {
  readonly spans: readonly Span[];
  readonly rejected: readonly Span[];
  /** Whether everything outside `spans` is known to be no value, as on a labelled or finished page. */
  readonly complete: boolean;
  /** The attributes that `complete` does not hold for: they were added after the page's review. */
  readonly unreviewed?: readonly string[];
}

export function isReviewed({ complete, unreviewed }: Knowledge, attribute: string): boolean {
  return complete && !unreviewed?.includes(attribute);
}

/** Leaves out the spans of other attributes. Values alone would teach that every word is one. */
export function onlyOf(knowledge: Knowledge, reviewed: ReadonlySet<string>): Knowledge {
  return {
    ...knowledge,
    spans: knowledge.spans.filter(({ attribute }) => reviewed.has(attribute)),
  };
}

/** The attributes that at least one of the pages was reviewed for. */
export function reviewedAttributes(
  pages: readonly Knowledge[],
  attributes: readonly string[],
): Set<string> {
  return new Set(attributes.filter((name) => pages.some((page) => isReviewed(page, name))));
}

/** A passage to learn from. Its labels count from its first tagged word. */
export interface Example extends WordTraits, Pick<Passage, 'ids' | 'firstSubwords'> {
  readonly labels: WordLabels;
}

/** A page's passages that say something. Labels widen to the edges of words. */
export function examplesOf(
  page: PreparedPage,
  knowledge: Knowledge,
  attributes: readonly string[],
): Example[] {
  const inWords = (spans: readonly Span[]): WordSpan[] =>
    spans.flatMap((span) => {
      const words = wordsOfSpan(page, span);
      const attribute = attributes.indexOf(span.attribute);
      return words && attribute >= 0 ? [{ attribute, ...words }] : [];
    });
  const [spans, rejected] = [inWords(knowledge.spans), inWords(knowledge.rejected)];
  const { complete } = knowledge;
  const unreviewed = knowledge.unreviewed?.map((name) => attributes.indexOf(name));
  const perWord = page.features.length / page.words.length;
  return page.passages.flatMap(({ start, end, ids, firstSubwords }) => {
    const inPassage = (all: WordSpan[]): WordSpan[] =>
      all
        .filter((span) => overlaps(span, { start, end }))
        .map((span) => ({
          attribute: span.attribute,
          start: Math.max(span.start, start) - start,
          end: Math.min(span.end, end) - start,
        }));
    const labels = {
      spans: outermost(inPassage(spans)),
      rejected: inPassage(rejected),
      complete,
      unreviewed,
    };
    if (!complete && !isMarked(labels)) return [];
    const gaps = page.gaps.slice(start, end);
    const features = page.features.slice(start * perWord, end * perWord);
    return [{ ids, firstSubwords, labels, gaps, features }];
  });
}

/** The reference pipeline learns neither from the tail of a long line nor from spans across lines. */
export function referenceExamplesOf(
  page: PreparedPage,
  knowledge: Knowledge,
  attributes: readonly string[],
): Example[] {
  const spans = knowledge.spans.filter(({ start, end }) => start.line === end.line);
  const examples = examplesOf(page, { ...knowledge, spans }, attributes);
  return examples.filter(({ gaps }) => gaps[0] === Gap.line);
}

/** Every passage with a label, and random others while they fit in `words`, but at least one. */
export function thinOut(examples: readonly Example[], words: number, random: Random): Example[] {
  const kept = examples.filter(({ labels }) => isMarked(labels));
  let used = kept.reduce((sum, { gaps }) => sum + gaps.length, 0);
  for (const empty of shuffled(
    examples.filter(({ labels }) => !isMarked(labels)),
    random,
  )) {
    kept.push(empty);
    used += empty.gaps.length;
    if (used >= words) break;
  }
  return kept;
}

function isMarked({ spans, rejected }: WordLabels): boolean {
  return spans.length + rejected.length > 0;
}

/** One row of tags cannot hold overlapping spans of one attribute, so the longer stays. */
function outermost(spans: readonly WordSpan[]): WordSpan[] {
  const kept: WordSpan[] = [];
  for (const span of spans.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    if (!kept.some((other) => other.attribute === span.attribute && overlaps(other, span))) {
      kept.push(span);
    }
  }
  return kept;
}
