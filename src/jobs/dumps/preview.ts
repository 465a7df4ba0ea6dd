import { HtmlSource } from '../../corpus/html.ts';
import type { Problem } from '../../corpus/problem.ts';
import type { Article, ArticleFacts, SkipReason } from '../../formats/dump/article.ts';
import { infoboxesOf, renderArticle } from '../../formats/dump/render.ts';
import { countNames, ranked, type Counts } from './counts.ts';
import { dumpArticles, newTally, type Dump } from './pages.ts';

/** What the head of a dump holds. It is plain data, so it can leave a worker. */
export interface DumpPreview {
  readonly path: string;
  /** The head's part of the file: 1 if it is all of it, undefined if the file's size is unknown. */
  readonly share?: number;
  /** `bytes` is about the space that the article takes once stored. */
  readonly articles: readonly (ArticleFacts & { readonly bytes: number })[];
  readonly skipped: Readonly<Record<SkipReason, number>>;
  readonly infoboxes: Counts;
  readonly wikiCategories: Counts;
  readonly problems: readonly Problem[];
}

/** The head ends at whichever comes first: a second or two of reading. */
const HEAD = { length: 8e6, pages: 20_000 };
/** How much markup is rendered and compressed to learn what an article takes. */
const SAMPLE_LENGTH = 200_000;
/** A page's rows and keys in the database. */
const ROW_BYTES = 300;

/** Reads the head of a dump, and then lets go of the stream. */
export async function previewDump(dump: Dump, signal: AbortSignal): Promise<DumpPreview> {
  const tally = newTally();
  const found: Article[] = [];
  let length = 0;
  let share: number | undefined = 1;
  for await (const articles of dumpArticles(dump, {}, tally, signal)) {
    for (const article of articles) length += article.source.length;
    for (const article of articles) found.push(article);
    const pages = Object.values(tally.skipped).reduce((sum, count) => sum + count, found.length);
    if (length < HEAD.length && pages < HEAD.pages) continue;
    // Decompression reads ahead, so the file may be read to its end while pages are left.
    share = dump.share && Math.min(dump.share(), 0.99);
    break;
  }
  const ratio = await storedRatio(found, length);
  return {
    path: dump.path,
    share,
    articles: found.map(({ id, title, templates, wikiCategories, source }) => {
      const bytes = ROW_BYTES + Math.round(source.length * ratio);
      return { id, title, templates, wikiCategories, bytes };
    }),
    skipped: tally.skipped,
    infoboxes: counted(found.map(infoboxesOf)),
    wikiCategories: counted(found.map((article) => article.wikiCategories)),
    problems: tally.problems,
  };
}

/** Stored bytes for each character of markup, from articles spread over the head. */
async function storedRatio(articles: readonly Article[], length: number): Promise<number> {
  const step = Math.ceil(length / SAMPLE_LENGTH);
  let [stored, sampled] = [0, 0];
  for (const article of articles.filter((_, nth) => nth % step === 0).slice(0, 50)) {
    const { html } = renderArticle(article);
    // The text is kept too, for the table and search, at two bytes a character.
    stored += 2 * new HtmlSource(html).text.length;
    const page = new Blob([html]);
    const gzip = new Response(page.stream().pipeThrough(new CompressionStream('gzip')));
    stored += (await gzip.arrayBuffer()).byteLength;
    sampled += article.source.length;
  }
  return stored / (sampled || 1);
}

function counted(lists: readonly (readonly string[])[]): Counts {
  const counts = new Map<string, number>();
  for (const list of lists) countNames(counts, new Set(list));
  return ranked(counts);
}
