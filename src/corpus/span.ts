import { comparePositions, type Position, type Range } from './offsets.ts';

/** A value of an attribute, as positions in the page's plain text. */
export interface Span extends Range<Position> {
  readonly attribute: string;
}

/** A span that a model proposes. */
export interface Suggestion extends Span {
  /** The model's probability that exactly this span is right. */
  readonly confidence: number;
}

/** Equal for two spans exactly when the scorer takes them as the same. */
export function spanKey({ attribute, start, end }: Span): string {
  return `${start.line}:${start.offset}-${end.line}:${end.offset} ${attribute}`;
}

/** Each distinct span by its key. Of two that are the same, the later stays. */
export function bySpanKey<Kind extends Span>(spans: readonly Kind[]): Map<string, Kind> {
  return new Map(spans.map((span) => [spanKey(span), span]));
}

/** Reading order. */
export function compareSpans(a: Span, b: Span): number {
  return (
    comparePositions(a.start, b.start) ||
    comparePositions(a.end, b.end) ||
    Number(a.attribute > b.attribute) - Number(a.attribute < b.attribute)
  );
}
