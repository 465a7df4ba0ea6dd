import type { Position, Range } from '../../corpus/offsets.ts';
import {
  countInArticle,
  findInArticle,
  findInValues,
  type SearchQuery,
} from '../../jobs/search.ts';
import { foldText } from '../../review/fold.ts';
import { snippetOf, type SnippetText } from '../../review/snippet.ts';
import { articlesOfRun } from '../../storage/articles.ts';
import type { Database } from '../../storage/database.ts';
import type { Run } from '../../storage/page-runs.ts';
import type { Rows } from './rows.ts';

export interface FoundPage {
  readonly id: string;
  readonly title: string;
  /** In its text or values. A page that is found by its title may have none. */
  readonly hits: number;
}

export interface Hit extends Range<Position> {
  /** A value's. Its confidence is there while it is only suggested. */
  readonly attribute?: string;
  readonly confidence?: number;
  readonly snippet: SnippetText;
}

/** The pages whose title holds the query or whose id it is, with the closest first. */
export function searchTitles(rows: Rows, { text }: SearchQuery): FoundPage[] {
  const found: { page: FoundPage; extra: number }[] = [];
  for (const [id, title] of rows.pages.values()) {
    const page = { id, title, hits: 0 };
    if (id === text) found.push({ page, extra: 0 });
    else if (foldText(title).includes(text)) found.push({ page, extra: title.length });
  }
  return found.sort((a, b) => a.extra - b.extra).map(({ page }) => page);
}

/** Searches the text or the values of some runs. The database reads one while we search another. */
export async function searchRuns(
  db: Database,
  rows: Rows,
  query: SearchQuery,
  runs: readonly Run[],
): Promise<FoundPage[]> {
  const search = async (run: Run): Promise<FoundPage[]> => {
    const counts =
      query.scope === 'values'
        ? (await rows.ofRun(run)).map((row) => findInValues(row, query).length)
        : (await articlesOfRun(db, rows.corpus, run)).map((text) => countInArticle(text, query));
    return run.flatMap((id, nth) =>
      counts[nth] > 0 ? { id, title: rows.pages.get(id)![1], hits: counts[nth] } : [],
    );
  };
  // A loose page may have left for its category since the search began.
  const listed = runs
    .map((run) => run.filter((id) => rows.pages.has(id)))
    .filter((run) => run.length > 0);
  return (await Promise.all(listed.map(search))).flat();
}

/** A page's first hits in context. Only pages on screen are asked for, so each is opened in full. */
export async function hitsOf(
  rows: Rows,
  query: SearchQuery,
  id: string,
  most: number,
): Promise<Hit[]> {
  const page = await rows.corpus.page(id);
  const places =
    query.scope === 'values'
      ? findInValues((await rows.some([id]))[0], query)
      : findInArticle(page, query);
  return places.slice(0, most).map((place) => ({ ...place, snippet: snippetOf(page, place) }));
}
