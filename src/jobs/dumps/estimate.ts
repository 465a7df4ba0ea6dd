import type { ArticleFacts } from '../../formats/dump/article.ts';
import { sieveOf, type DumpFilter } from '../../formats/dump/filter.ts';
import type { DumpPreview } from './preview.ts';

export interface DumpEstimate {
  /** The articles of the heads that pass the filter. */
  readonly matches: readonly ArticleFacts[];
  /** Scaled up to the whole files, unless `exact`. */
  readonly pages: number;
  readonly bytes: number;
  readonly exact: boolean;
}

/** What importing these dumps with a filter would store. Quick enough for every keystroke. */
export function estimateDumps(previews: readonly DumpPreview[], filter: DumpFilter): DumpEstimate {
  const sieve = sieveOf(filter);
  const matches: ArticleFacts[] = [];
  let [pages, bytes] = [0, 0];
  for (const { articles, share } of previews) {
    for (const article of articles.filter(sieve.passes)) {
      matches.push(article);
      pages += 1 / (share || 1);
      bytes += article.bytes / (share || 1);
    }
  }
  const exact = previews.every(({ share }) => share === 1);
  const listed = listedPages(filter);
  if (exact || listed === Infinity) return { matches, pages: Math.round(pages), bytes, exact };
  const all = previews.flatMap(({ articles }) => articles);
  const mean = all.reduce((sum, article) => sum + article.bytes, 0) / (all.length || 1);
  return { matches, pages: listed, bytes: listed * mean, exact };
}

/** A list of ids or of whole titles tells how many pages to expect better than the head does. */
function listedPages({ ids = [], titles = [] }: DumpFilter): number {
  const lists = [ids, titles].filter((list) => !list.some((entry) => entry.includes('*')));
  return Math.min(...lists.map(({ length }) => length || Infinity));
}
