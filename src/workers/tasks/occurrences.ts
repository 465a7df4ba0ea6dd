import type { ArticleText } from '../../corpus/article-text.ts';
import { comparePositions, Lines, type TextIndex } from '../../corpus/offsets.ts';
import { compareIds } from '../../jobs/store.ts';
import { openCorpus, requireCategory } from '../../jobs/stored-corpus.ts';
import { shownMarks, type Mark } from '../../review/merge.ts';
import {
  listOccurrences,
  type Occurrence,
  type OccurrenceQuery,
} from '../../review/occurrences.ts';
import { articlesOfRun } from '../../storage/articles.ts';
import { annotationsOfRun, runsOf } from '../../storage/page-runs.ts';
import type { TaskContext } from './context.ts';

const SEARCHING = { en: 'Searching the pages', ja: 'ページを検索しています' };
/** The search stops at the page that reaches this many. Those that have been dealt with make room. */
const MOST_OCCURRENCES = 10_000;

interface Request extends OccurrenceQuery {
  readonly category: string;
  /** The open page, which the app searches as it is on screen. */
  readonly except: string;
}

export async function findOccurrences(
  request: Request,
  { store, control }: TaskContext,
): Promise<{ occurrences: Occurrence[]; isCut: boolean }> {
  const category = await requireCategory(store, request.category);
  const corpus = await openCorpus(store, category.name);
  const titles = new Map(
    (await store.summaries(category.name)).map(({ id, title }) => [id, title]),
  );
  const found: Occurrence[] = [];
  const answer = (isCut: boolean): { occurrences: Occurrence[]; isCut: boolean } => ({
    occurrences: found.sort((a, b) => compareIds(a.pageId, b.pageId)),
    isCut,
  });

  let done = 0;
  for (const run of runsOf([...titles.keys()])) {
    const [articles, annotations] = await Promise.all([
      articlesOfRun(store.db, corpus, run),
      annotationsOfRun(store.db, category, run),
    ]);
    for (const [nth, id] of run.entries()) {
      control.signal.throwIfAborted();
      control.report({ stage: SEARCHING, done: done++, total: titles.size });
      if (id === request.except) continue;
      const marks = shownMarks(annotations[nth]);
      if (!mayHold(request, titles.get(id)!, articles[nth], marks)) continue;
      if (found.length >= MOST_OCCURRENCES) return answer(true);
      const reviewed = { marks, decisions: annotations[nth].decisions };
      for (const one of listOccurrences(await corpus.page(id), reviewed, request)) found.push(one);
    }
  }
  return answer(false);
}

/** Spares most pages the parsing of their HTML. */
function mayHold(
  { action, quote, attribute }: OccurrenceQuery,
  title: string,
  article: ArticleText,
  marks: readonly Mark[],
): boolean {
  if (action === 'label') return title.includes(quote) || article.source.includes(quote);
  const own = marks.filter((mark) => mark.attribute === attribute && mark.status !== 'rejected');
  if (own.length === 0) return false;
  const text = new Lines<TextIndex>(article.source);
  return own.some((mark) => {
    const range = comparePositions(mark.start, article.start) >= 0 && text.indexes(mark);
    return !range || text.slice(range) === quote;
  });
}
