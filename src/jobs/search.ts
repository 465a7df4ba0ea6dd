/** What a search finds on one page. */
import { articleText, visibleText, type ArticleText } from '../corpus/article-text.ts';
import {
  Lines,
  type Position,
  type Range,
  type TextIndex,
  type TextRange,
} from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import { findFolded, foldText, occurrences } from '../review/fold.ts';
import type { ListedRow } from './table-query.ts';
import type { TableValue } from './table.ts';

export const SCOPES = ['text', 'titles', 'values'] as const;

export interface SearchQuery {
  /** Folded, and not empty. */
  readonly text: string;
  /** `text` takes in the titles too. */
  readonly scope: (typeof SCOPES)[number];
  /** Narrows `values`. */
  readonly attribute?: string;
}

export function countInArticle(article: ArticleText, query: SearchQuery): number {
  return occurrences(foldText(visibleText(article)), query.text).length;
}

/** The places that `countInArticle` counts. */
export function findInArticle(page: Page, query: SearchQuery): Range<Position>[] {
  const article = articleText(page);
  const text = new Lines<TextIndex>(article.source);
  const ranges = findFolded(visibleText(article), query.text);
  return ranges.map((range) => text.positions(range as TextRange));
}

export function findInValues({ values, folded }: ListedRow, query: SearchQuery): TableValue[] {
  if (!folded.includes(query.text)) return [];
  return values.filter(
    ({ attribute, text }) =>
      attribute === (query.attribute ?? attribute) && foldText(text).includes(query.text),
  );
}
