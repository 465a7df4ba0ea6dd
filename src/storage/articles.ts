/** Keeps each page's `ArticleText` in `derived`, so that the table and search parse no HTML. */
import { articleText, type ArticleText } from '../corpus/article-text.ts';
import type { Corpus } from '../jobs/corpus.ts';
import type { Database, DerivedRow } from './database.ts';
import { rowsOfRun, type Run } from './page-runs.ts';

export const ARTICLE = 'article';

/**
 * Holds an article's place while it is made. An import of the page meanwhile removes the claim, and
 * so tells the maker that it read the old text.
 */
type Claim = string;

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

/** Makes and keeps those that are missing. */
export async function articlesOfRun(
  db: Database,
  corpus: Corpus,
  run: Run,
): Promise<ArticleText[]> {
  if (run.length === 0) return [];
  const { category } = corpus;
  const kept = await rowsOfRun(db.derived, [category, ARTICLE], run);
  const articles = new Map(run.map((id) => [id, kept.get(id)?.[0].value as ArticleText | Claim]));
  const missing = run.filter((id) => typeof articles.get(id) !== 'object');
  if (missing.length > 0) {
    const claim = crypto.randomUUID();
    await ifRoom(db.derived.bulkPut(missing.map((id) => rowOf(category, id, claim))));
    await Promise.all(
      missing.map(async (id) => articles.set(id, articleText(await corpus.page(id)))),
    );
    const keeping = db.transaction('rw', db.derived, async () => {
      const now = await rowsOfRun(db.derived, [category, ARTICLE], run);
      const unchanged = missing.filter((id) => now.get(id)?.[0].value === claim);
      await db.derived.bulkPut(unchanged.map((id) => rowOf(category, id, articles.get(id))));
    });
    await ifRoom(keeping);
  }
  return [...articles.values()] as ArticleText[];
}

/** On a full disk the articles are only made again next time. */
function ifRoom(write: Promise<unknown>): Promise<unknown> {
  return write.catch(() => undefined);
}

function rowOf(category: string, id: string, value: unknown): DerivedRow {
  return { category, kind: ARTICLE, id, value };
}
