import { createHash } from 'node:crypto';
import { problemWith } from '../../formats/input-file.ts';
import { openDumps } from '../../jobs/dumps/find.ts';
import { dumpArticles, type DumpTally } from '../../jobs/dumps/pages.ts';
import type { IndexedPage } from './page-index.ts';
import type { Assignment, Targets } from './targets.ts';
import { openRawPage, type RawPage } from './task.ts';

export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** How many pages tell whether a category's HTML gives its plain text. */
const TRIED_PAGES = 50;

/** A shard's pages, read one at a time: each category's files by id, and then the dumps' articles. */
export async function* rawPages(
  { index, assignments, dumps, filter }: Targets,
  shard: Shard,
  tally: DumpTally,
): AsyncGenerator<RawPage> {
  let turn = 0;
  const isOwn = (): boolean => turn++ % shard.count === shard.index;
  const seen = assignments.map(() => new IdSet());
  for (const [route, { rows, labelled }] of assignments.entries()) {
    for (const page of index.pages(rows)) {
      const { id, details } = page;
      if (dumps.length > 0) seen[route].add(id);
      if (!isOwn()) continue;
      yield {
        route,
        id,
        title: labelled.get(id) ?? details?.title,
        content: await index.read(page),
      };
    }
  }

  const { signal } = new AbortController();
  const onFault = (path: string, error: unknown): void =>
    void tally.problems.push(problemWith(path, error));
  for await (const dump of openDumps(dumps, onFault)) {
    for await (const articles of dumpArticles(dump, filter, tally, signal)) {
      for (const article of articles) {
        const { id, title } = article;
        for (const [route, { takesArticle }] of assignments.entries()) {
          if (takesArticle(id) && seen[route].add(id) && isOwn())
            yield { route, id, title, content: article };
        }
      }
    }
  }
}

/** How many pages there are outside dumps, and a digest of which they are. */
export function countPages({ index, assignments }: Targets): { count: number; digest: string } {
  const hash = createHash('sha1');
  let count = 0;
  for (const { category, vocabulary, rows } of assignments) {
    hash.update(JSON.stringify([category.name, category.ene, vocabulary]));
    for (const page of index.pages(rows)) {
      hash.update(`${page.id}\0${page.rows.length}\0`);
      count++;
    }
  }
  return { count, digest: hash.digest('hex') };
}

/**
 * Whether every page of a category has HTML: by all shards' pages, so that their outputs can be
 * joined. With `tryFirst`, the first few must also give their plain text.
 */
export async function allHaveHtml(
  { index }: Targets,
  { rows, vocabulary }: Assignment,
  tryFirst: boolean,
): Promise<boolean> {
  const first: IndexedPage[] = [];
  for (const page of index.pages(rows)) {
    if (!page.rows.some((row) => index.role(row).kind === 'html')) return false;
    if (tryFirst && page.rows.length > 1 && first.length < TRIED_PAGES) first.push(page);
  }
  for (const tried of first) {
    const raw = { route: 0, id: tried.id, content: await index.read(tried) };
    const { page } = await openRawPage(raw, vocabulary);
    if (page && !page.html) return false;
  }
  return true;
}

/** Page ids, thirty to a number: a whole Wikipedia's take some megabytes. */
class IdSet {
  private readonly groups = new Map<number | string, number>();

  /** Whether the id is new. */
  add(id: string): boolean {
    const isNumber = /^[1-9]\d{0,8}$/.test(id);
    const [key, bit] = isNumber ? [Math.floor(Number(id) / 30), 1 << (Number(id) % 30)] : [id, 1];
    const group = this.groups.get(key) ?? 0;
    this.groups.set(key, group | bit);
    return (group & bit) === 0;
  }
}
