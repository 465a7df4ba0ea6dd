import { overlaps, type TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import { liteTokenizer } from '../tokenize/lite.ts';

export interface TaggedToken {
  readonly range: TextRange;
  readonly tag: 'O' | 'B' | 'I';
  /** That of the span that gives it its tag. */
  readonly attribute?: string;
}

/**
 * A line's tokens: the supplied ones, or else the words that `lite` tags. A span widens to its
 * tokens, and where spans overlap, one that begins outranks one that goes on.
 */
export function taggedTokens(
  page: Page,
  line: number,
  spans: readonly { readonly attribute: string; readonly range: TextRange }[],
): TaggedToken[] {
  const bounds = page.text.line(line);
  const near = spans.filter(({ range }) => overlaps(range, bounds));
  const begun = new Set(near.filter(({ range }) => range.start < bounds.start));
  return tokensOf(page, line).map((range) => {
    const over = near.filter((span) => overlaps(span.range, range));
    const beginning = over.find((span) => !begun.has(span));
    for (const span of over) begun.add(span);
    if (beginning) return { range, tag: 'B', attribute: beginning.attribute };
    return { range, tag: over.length > 0 ? 'I' : 'O', attribute: over.at(0)?.attribute };
  });
}

function tokensOf({ text, tokens }: Page, line: number): TextRange[] {
  if (tokens) {
    return (tokens[line] ?? []).flatMap(
      ({ start, end }) =>
        text.indexes({ start: { line, offset: start }, end: { line, offset: end } }) ?? [],
    );
  }
  const bounds = text.line(line);
  return liteTokenizer
    .words(text.slice(bounds))
    .map(
      ({ start, end }) => ({ start: bounds.start + start, end: bounds.start + end }) as TextRange,
    );
}
