/** Keeps each page's `ArticleText` in `derived`, so that the table and search parse no HTML. */
import type { ArticleText } from '../corpus/article-text.ts';
import type { Database, DerivedRow } from './database.ts';

export const ARTICLE = 'article';

interface Replacement {
  readonly category: string;
  readonly id: string;
  /** Without it the old one is dropped, and a new one is made when it is needed. */
  readonly article?: ArticleText;
}

/** Belongs in every transaction that changes or removes pages. That keeps articles from going stale. */
export async function replaceArticles(db: Database, pages: readonly Replacement[]): Promise<void> {
  const dropped = pages.filter(({ article }) => !article);
  await db.derived.bulkDelete(dropped.map(({ category, id }) => [category, ARTICLE, id]));
  await db.derived.bulkPut(
    pages.flatMap(({ category, id, article }) => (article ? rowOf(category, id, article) : [])),
  );
}

function rowOf(category: string, id: string, value: unknown): DerivedRow {
  return { category, kind: ARTICLE, id, value };
}
