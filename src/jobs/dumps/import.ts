import { articleText } from '../../corpus/article-text.ts';
import { openPage } from '../../corpus/page.ts';
import type { Problem } from '../../corpus/problem.ts';
import type { Article, SkipReason } from '../../formats/dump/article.ts';
import type { DumpFilter } from '../../formats/dump/filter.ts';
import type { JobControl } from '../job.ts';
import type { PageWrite, Store } from '../store.ts';
import { ranked, type Counts } from './counts.ts';
import { dumpArticles, newTally, renderPage, type Dump, type DumpPage } from './pages.ts';

export interface DumpChoices {
  /** The category that the pages join. It is made if there is none of this name. */
  readonly category: string;
  readonly filter: DumpFilter;
}

export interface DumpReport {
  readonly path: string;
  readonly category: string;
  readonly newPages: number;
  /** Pages from a dump that nobody had worked on, replaced by this dump's version. */
  readonly changedPages: number;
  readonly unchangedPages: number;
  /** Pages left as they were, since they have labels or decisions, or are not from a dump. */
  readonly keptPages: number;
  readonly skipped: Readonly<Record<SkipReason, number>>;
  /** The templates that were left out because we cannot render them. */
  readonly dropped: Counts;
  readonly problems: readonly Problem[];
}

type Outcome = 'newPages' | 'changedPages' | 'unchangedPages' | 'keptPages';

/** A transaction is written at this many pages or characters, or this long after the last. */
const BATCH = { pages: 32, length: 500_000, milliseconds: 500 };
const READING = { en: 'Reading the dump', ja: 'ダンプを読み込んでいます' };
const PROGRESS_STEPS = 1000;

/**
 * Brings the articles of a dump that pass the filter into a category. A page is written whole or
 * not at all, so the same import again does what is left and adds nothing twice.
 */
export async function importDump(
  store: Store,
  dump: Dump,
  { category, filter }: DumpChoices,
  control: JobControl,
): Promise<DumpReport> {
  const tally = newTally();
  const counts = { newPages: 0, changedPages: 0, unchangedPages: 0, keptPages: 0 };
  const seen = new Set<string>();
  const repeated: string[] = [];
  let batch: Article[] = [];
  let [written, reported] = [0, -1];

  const write = async (): Promise<void> => {
    control.signal.throwIfAborted();
    const pages = batch.map((article) => renderPage(article, tally));
    const outcomes = await Promise.all(pages.map((page) => outcomeOf(store, category, page)));
    const writes = pages.flatMap((page, nth) => writeOf(category, page, outcomes[nth]));
    if (writes.length > 0) {
      if (!(await store.category(category))) {
        await store.putCategory({ name: category, attributes: [] });
      }
      await store.writePages(writes);
    }
    for (const outcome of outcomes) counts[outcome]++;
    [batch, written] = [[], performance.now()];
  };

  for await (const articles of dumpArticles(dump, filter, tally, control.signal)) {
    for (const article of articles) {
      if (seen.has(article.id)) repeated.push(article.id);
      else batch.push(article);
      seen.add(article.id);
      const length = batch.reduce((sum, { source }) => sum + source.length, 0);
      if (batch.length === BATCH.pages || length > BATCH.length) await write();
    }
    if (batch.length > 0 && performance.now() - written > BATCH.milliseconds) await write();
    const done = Math.floor((dump.share?.() ?? 0) * PROGRESS_STEPS);
    if (done > reported) control.report({ stage: READING, done, total: PROGRESS_STEPS });
    reported = done;
  }
  await write();

  const { skipped, dropped, problems } = tally;
  if (repeated.length > 0) problems.push(repeatedPages(dump.path, repeated));
  return { path: dump.path, category, ...counts, skipped, dropped: ranked(dropped), problems };
}

async function outcomeOf(store: Store, category: string, { id, html }: DumpPage): Promise<Outcome> {
  // Records that wait for their page count in SHINRA's text of it, not in ours.
  const [before, labels] = await Promise.all([
    store.summary(category, id),
    store.labels(category, id),
  ]);
  if (!before) return labels ? 'keptPages' : 'newPages';
  if (!before.fromDump) return 'keptPages';
  if ((await store.sources(category, id)).html === html) return 'unchangedPages';
  const worked =
    labels ||
    before.sources.length > 1 ||
    (await store.decisions(category, id)).length > 0 ||
    (await store.finished(category, id));
  return worked ? 'keptPages' : 'changedPages';
}

function writeOf(category: string, page: DumpPage, outcome: Outcome): PageWrite[] {
  if (outcome !== 'newPages' && outcome !== 'changedPages') return [];
  const { id, title, html } = page;
  return [
    {
      category,
      id,
      sources: [{ kind: 'html', text: html }],
      summary: {
        category,
        id,
        title,
        role: 'target',
        sources: ['html'],
        htmlMaps: true,
        labels: 0,
        setAside: 0,
        fromDump: true,
      },
      isNew: outcome === 'newPages',
      textChanged: outcome === 'changedPages',
      article: articleText(openPage(id, { html }, title)),
    },
  ];
}

function repeatedPages(file: string, ids: readonly string[]): Problem {
  const cause = {
    en: `${ids.length} of the entries repeat an earlier page (such as ${ids[0]}). The first of each was used.`,
    ja: `${ids.length} 件は前のページと重複しています（${ids[0]} など）。最初のものを使いました。`,
  };
  return { file, cause };
}
