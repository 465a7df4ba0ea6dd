import type { Span, Suggestion } from '../corpus/span.ts';
import type { CrfDecoder } from './crf-decoder.ts';
import { spanOf, wordsOfSpan, type PreparedPage } from './prepare.ts';
import type { WordSpan } from './tags.ts';

/** A label as a model can express it: widened to whole words, with its probability. */
export interface JudgedLabel extends Suggestion {
  readonly label: Span;
}

/** What a model thinks of a page's labels, and what it would mark itself. */
export interface Opinion {
  readonly labels: readonly JudgedLabel[];
  readonly proposals: readonly Suggestion[];
}

/** For `lite`. It has no opinion of a label outside the article, which it does not read. */
export function secondOpinion(
  decoder: CrfDecoder,
  attributes: readonly string[],
  page: PreparedPage,
  labels: readonly Span[],
): Opinion {
  const noLogits = (): Float32Array => new Float32Array(page.words.length * decoder.columns);
  const placed = (span: WordSpan, confidence: number): Suggestion => ({
    ...spanOf(page, span, attributes),
    confidence,
  });
  const asked = labels.flatMap((label) => {
    const words = wordsOfSpan(page, label);
    const attribute = attributes.indexOf(label.attribute);
    return words && attribute >= 0 ? { label, attribute, ...words } : [];
  });
  const probabilities = decoder.probabilities(page, noLogits(), asked);
  return {
    labels: asked.map((span, nth) => ({ ...placed(span, probabilities[nth]), label: span.label })),
    proposals: decoder.candidates(page, noLogits()).map((span) => placed(span, span.probability)),
  };
}
