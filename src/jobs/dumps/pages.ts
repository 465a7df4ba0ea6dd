import type { Problem } from '../../corpus/problem.ts';
import {
  ENDS_EARLY,
  type Article,
  type Fault,
  type SkipReason,
} from '../../formats/dump/article.ts';
import type { DumpFilter } from '../../formats/dump/filter.ts';
import { readDump } from '../../formats/dump/read.ts';
import { renderArticle } from '../../formats/dump/render.ts';
import type { DumpFormat } from '../../formats/dump/sniff.ts';
import { problemWith } from '../../formats/input-file.ts';
import { countNames } from './counts.ts';

/** One dump file, already decompressed. */
export interface Dump {
  readonly path: string;
  /** From `sniffDump`. */
  readonly format: DumpFormat;
  readonly bytes: AsyncIterable<Uint8Array>;
  /** How much of the file, as the user gave it, has been read so far: from 0 to 1. */
  readonly share?: () => number;
}

export interface DumpPage {
  readonly id: string;
  readonly title: string;
  readonly html: string;
}

/** What reading has come across. Several files can add to one tally. */
export interface DumpTally {
  /** The articles that passed the filter. */
  articles: number;
  readonly skipped: Record<SkipReason, number>;
  /** How often each template that we cannot render was left out of those articles. */
  readonly dropped: Map<string, number>;
  readonly problems: Problem[];
}

/** A file that is wrong throughout needs no message for each of its pages. */
const MAX_FAULTS = 20;

export function newTally(): DumpTally {
  const skipped = { redirect: 0, namespace: 0, filtered: 0, empty: 0 };
  return { articles: 0, skipped, dropped: new Map(), problems: [] };
}

/**
 * The articles that pass the filter, for each chunk of the file. A file that cannot be read to its
 * end gives the articles before the fault, and a problem.
 */
export async function* dumpArticles(
  { path, format, bytes }: Dump,
  filter: DumpFilter,
  tally: DumpTally,
  signal: AbortSignal,
): AsyncGenerator<Article[]> {
  const told = new Set<string>();
  let more = 0;
  const note = (fault: Fault): void => {
    const key = `${fault.line} ${fault.cause.en}`;
    if (told.has(key) || (told.size >= MAX_FAULTS && fault !== ENDS_EARLY)) return void more++;
    told.add(key);
    tally.problems.push({ file: path, ...fault });
  };
  try {
    for await (const entries of readDump(format, bytes, filter)) {
      signal.throwIfAborted();
      const articles: Article[] = [];
      for (const entry of entries) {
        if (typeof entry === 'string') tally.skipped[entry]++;
        else if ('id' in entry) articles.push(entry);
        else note(entry);
      }
      tally.articles += articles.length;
      yield articles;
    }
  } catch (error) {
    signal.throwIfAborted();
    tally.problems.push(problemWith(path, error));
  }
  if (more === 0) return;
  const cause = {
    en: `${more} more of the pages could not be read.`,
    ja: `ほかに ${more} ページを読めませんでした。`,
  };
  tally.problems.push({ file: path, cause });
}

export function renderPage(article: Article, tally: DumpTally): DumpPage {
  const { html, dropped } = renderArticle(article);
  countNames(tally.dropped, dropped);
  return { id: article.id, title: article.title, html };
}
