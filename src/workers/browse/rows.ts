import { comparePositions, Lines, type TextIndex } from '../../corpus/offsets.ts';
import type { ArticleText } from '../../corpus/article-text.ts';
import type { Span } from '../../corpus/span.ts';
import type { Corpus } from '../../jobs/corpus.ts';
import type { Category } from '../../jobs/store.ts';
import { openCorpus } from '../../jobs/stored-corpus.ts';
import { listedRow, type ListedRow } from '../../jobs/table-query.ts';
import { pageRow } from '../../jobs/table.ts';
import type { Annotations } from '../../review/merge.ts';
import { articlesOfRun } from '../../storage/articles.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import { annotationsOfRun, runsOf, type Run } from '../../storage/page-runs.ts';
import { shownSources } from '../../storage/shown-suggestions.ts';

/** A page's summary, cut down so that 50,000 of them cross between threads at once. */
export type ListedPage = readonly [id: string, title: string, isLabelled: boolean];

/** One category's table in memory. A row is read once, and again only after its page changes. */
export class Rows {
  /** In the order of the page list. */
  pages = new Map<string, ListedPage>();
  runs: readonly Run[] = [];
  category!: Category;
  corpus!: Corpus;

  private readonly store: DatabaseStore;
  /** An outdated row stays until its successor is read, so that the table does not jump. */
  private readonly known = new Map<string, ListedRow>();
  private readonly fresh = new Set<string>();
  /** What all rows depend on: the attributes, and whose suggestions show. */
  private basis = '';

  constructor(store: DatabaseStore) {
    this.store = store;
  }

  list(pages: readonly ListedPage[]): void {
    for (const page of pages) {
      const [id, title, isLabelled] = page;
      const old = this.pages.get(id);
      if (old?.[1] !== title || old[2] !== isLabelled) this.fresh.delete(id);
    }
    this.pages = new Map(pages.map((page) => [page[0], page]));
    this.runs = runsOf([...this.pages.keys()]);
  }

  /** Takes note of writes. Tells whether any row is now to be read. */
  async update(name: string, changed: Iterable<string> | 'all'): Promise<boolean> {
    this.corpus = await openCorpus(this.store, name);
    this.category = (await this.store.category(name))!;
    const basis = JSON.stringify([this.category, await shownSources(this.store.db, name)]);
    if (changed === 'all' || basis !== this.basis) this.fresh.clear();
    else for (const id of changed) this.fresh.delete(id);
    this.basis = basis;
    return this.unread > 0;
  }

  get unread(): number {
    let count = 0;
    for (const id of this.pages.keys()) if (!this.fresh.has(id)) count++;
    return count;
  }

  hasRead(run: Run): boolean {
    return run.every((id) => this.fresh.has(id));
  }

  /** Those that have been read, in the order of the page list. */
  soFar(): ListedRow[] {
    return [...this.pages.keys()].flatMap((id) => this.known.get(id) ?? []);
  }

  /** Any few pages, as they are now. */
  async some(ids: readonly string[]): Promise<ListedRow[]> {
    await Promise.all(ids.map((id) => this.ofRun([id])));
    return ids.map((id) => this.known.get(id)!);
  }

  async ofRun(run: Run): Promise<ListedRow[]> {
    const first = run.findIndex((id) => !this.fresh.has(id));
    const last = run.findLastIndex((id) => !this.fresh.has(id));
    if (first >= 0) await this.read(run.slice(first, last + 1));
    return run.map((id) => this.known.get(id)!);
  }

  private async read(run: Run): Promise<void> {
    const { db } = this.store;
    const annotations = await annotationsOfRun(db, this.category, run);
    // A page without spans needs no text, which might have to be parsed from its HTML.
    const marked = run.filter((_, nth) => spansOf(annotations[nth]).length > 0);
    const articles = await articlesOfRun(db, this.corpus, marked);
    const articleOf = new Map(marked.map((id, nth) => [id, articles[nth]]));
    for (const [nth, id] of run.entries()) {
      const [[, title, isLabelled], article] = [this.pages.get(id)!, articleOf.get(id)];
      const text =
        article && (textWith(annotations[nth], article) ?? (await this.corpus.page(id)).text);
      const row = text ? pageRow({ id, title, text }, annotations[nth]) : { id, title, values: [] };
      this.known.set(id, listedRow(row, isLabelled || annotations[nth].finished !== undefined));
      this.fresh.add(id);
    }
  }
}

function spansOf({ labels, decisions, suggestions }: Annotations): Span[] {
  return [...labels, ...decisions, ...suggestions];
}

/** The article's text, unless a span lies outside it, as in the page's heading. */
function textWith(annotations: Annotations, article: ArticleText): Lines<TextIndex> | undefined {
  const text = new Lines<TextIndex>(article.source);
  const last = text.position(article.source.length as TextIndex);
  const isWithin = ({ start, end }: Span): boolean =>
    comparePositions(article.start, start) <= 0 && comparePositions(end, last) <= 0;
  return spansOf(annotations).every(isWithin) ? text : undefined;
}
