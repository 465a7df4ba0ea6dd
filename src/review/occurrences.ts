/** Doing one thing to every occurrence of a value. */
import { bisect, type TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import { spanKey, type Span } from '../corpus/span.ts';
import { charactersOf, continuesWord } from '../tokenize/characters.ts';
import { isInArticle } from './article-parts.ts';
import { lineAround, tidyRange } from './edges.ts';
import { addAll, moveAll, reject, type Edit, type Reviewed } from './edit.ts';
import { occurrences } from './fold.ts';
import { bareSpan, isPeoples, overlapTest, type Status } from './merge.ts';
import { snippetOf, type SnippetText } from './snippet.ts';

export type Action = 'label' | 'relabel' | 'reject';

/** `label` looks for the text, and the other actions for the attribute's spans that have it. */
export interface OccurrenceQuery {
  readonly action: Action;
  readonly quote: string;
  readonly attribute: string;
}

/** Why labelling an occurrence is probably a mistake. */
export type Doubt = 'turnedDown' | 'overlaps' | 'insideWord';

interface Found {
  readonly span: Span;
  /** That of its mark, if it has one. */
  readonly status?: Status;
  readonly doubt?: Doubt;
}

export interface Occurrence extends Found {
  /** No other occurrence in the category has it. */
  readonly key: string;
  readonly pageId: string;
  readonly title: string;
  readonly snippet: SnippetText;
}

/** With a page's title and a row's heading, it fills one line of the list. */
const SNIPPET_REACH = 12;

/** The occurrences that the action would change, in reading order. */
export function listOccurrences(
  page: Page,
  reviewed: Reviewed,
  query: OccurrenceQuery,
): Occurrence[] {
  return find(page, reviewed, query).map((found) => {
    const snippet = snippetOf(page, found.span, SNIPPET_REACH);
    return {
      ...found,
      key: `${page.id} ${spanKey(found.span)}`,
      pageId: page.id,
      title: page.title,
      snippet: { ...snippet, headings: snippet.headings.slice(-1) },
    };
  });
}

function find(page: Page, reviewed: Reviewed, query: OccurrenceQuery): Found[] {
  if (query.action === 'label') return unlabelled(page, reviewed, query);
  return reviewed.marks
    .filter(({ attribute, status }) => attribute === query.attribute && status !== 'rejected')
    .filter((mark) => {
      const range = page.text.indexes(mark);
      return range && page.text.slice(range) === query.quote;
    })
    .map((mark) => ({ span: bareSpan(mark), status: mark.status }));
}

/** The edit that does the action to some occurrences. `relabel` gives them the attribute `to`. */
export function editOccurrences(
  page: Reviewed,
  action: Action,
  spans: readonly Span[],
  to: string,
): Edit {
  if (action === 'label') return addAll(page, spans);
  const keys = new Set(spans.map(spanKey));
  const marks = page.marks.filter(({ key, status }) => keys.has(key) && status !== 'rejected');
  if (action === 'reject') return reject(page, marks);
  return moveAll(
    page,
    marks.map((mark) => [mark, { ...mark, attribute: to }]),
  );
}

function unlabelled(
  page: Page,
  { marks, decisions }: Reviewed,
  { quote, attribute }: OccurrenceQuery,
): Found[] {
  const { source } = page.text;
  const statuses = new Map(marks.map(({ key, status }) => [key, status]));
  const peoples = marks.filter(isPeoples);
  const labelled = new Set(peoples.map(({ key }) => key));
  const decided = new Set(decisions.map(spanKey));
  const overlapsValue = overlapTest(peoples);
  const splitsWord = wordSplitTest(source);

  return occurrences(source, quote).flatMap((start): Found[] => {
    const range = { start, end: start + quote.length } as TextRange;
    const whole = tidyRange(source, range);
    if (whole?.start !== start || whole.end !== range.end || !isInArticle(page, range)) return [];
    const span = { attribute, ...page.text.positions(range) };
    const key = spanKey(span);
    if (labelled.has(key)) return [];
    const found = { span, status: statuses.get(key) };
    if (decided.has(key)) return [{ ...found, doubt: 'turnedDown' }];
    if (overlapsValue(span)) return [{ ...found, doubt: 'overlaps' }];
    return [splitsWord(start) || splitsWord(range.end) ? { ...found, doubt: 'insideWord' } : found];
  });
}

/** Tells whether an index lies within a run of katakana, letters or digits. Ask in reading order. */
function wordSplitTest(source: string): (index: number) => boolean {
  let line = { start: 0, end: -1 };
  let characters = charactersOf('');
  return (index) => {
    if (index > line.end) {
      line = lineAround(source, index);
      characters = charactersOf(source.slice(line.start, line.end));
    }
    const at = bisect(characters.length, (nth) => line.start + characters[nth].start >= index);
    return at < characters.length && continuesWord(characters[at]);
  };
}
