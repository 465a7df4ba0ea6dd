import { Lines, type CodePoints, type Position, type Range, type TextIndex } from './offsets.ts';
import type { Page } from './page.ts';

/** The words of a page's article: enough to search it and quote it, with no HTML to parse. */
export interface ArticleText {
  readonly source: string;
  /** Where it begins in the page's text. */
  readonly start: Position;
}

export function articleText({ text, body }: Page): ArticleText {
  return { source: text.slice(body), start: text.position(body.start) };
}

/** The page's position of one that counts from the start of the article. */
export function inPage({ start }: ArticleText, { line, offset }: Position): Position {
  const shift = line === 0 ? start.offset : 0;
  return { line: start.line + line, offset: (offset + shift) as CodePoints };
}

/** Gives the words at a page's positions, or undefined for a range that leaves the article. */
export function quoter(article: ArticleText): (range: Range<Position>) => string | undefined {
  const text = new Lines<TextIndex>(article.source);
  const within = ({ line, offset }: Position): Position => ({
    line: line - article.start.line,
    offset: (line === article.start.line ? offset - article.start.offset : offset) as CodePoints,
  });
  return ({ start, end }) => {
    const range = text.indexes({ start: within(start), end: within(end) });
    return range && text.slice(range);
  };
}
