import { articleText } from '../../corpus/article-text.ts';
import type { Page } from '../../corpus/page.ts';
import { messageOf, type Message, type Problem } from '../../corpus/problem.ts';
import type { Span } from '../../corpus/span.ts';
import { GENERATOR_TAG } from '../../formats/dump/article.ts';
import { problemWith } from '../../formats/input-file.ts';
import type { FiledRecord } from '../../formats/record.ts';
import { fitsText } from '../../formats/tokens.ts';
import { readsAs } from '../place-record.ts';
import {
  SOURCE_KINDS,
  type NewSource,
  type PageLabels,
  type PageSummary,
  type PageWrite,
  type SourceKind,
  type SourceTexts,
  type Store,
} from '../store.ts';
import { glanceAt } from './glance.ts';
import { placeLabels, joinRecords } from './labels.ts';
import { HTML_DIFFERS, type ReadSource, openTexts, type Opened, type PageFile } from './sources.ts';

/** All that one import brings for one page. */
export interface Arrival {
  readonly category: string;
  readonly id: string;
  readonly sources: readonly ReadSource[];
  readonly records: readonly FiledRecord[];
  readonly details?: PageFile['details'];
  readonly vocabulary: readonly string[] | undefined;
  /** False if the store is known to have nothing of the page. */
  readonly isStored: boolean;
  /** Whether its files came in no category's folder. Undefined if none came. */
  readonly isLoose?: boolean;
}

export interface Joined {
  /** Absent when the import changes nothing. */
  readonly write?: PageWrite;
  readonly before?: PageSummary;
  /** Whether every file that came is now part of the page. */
  readonly tookAll: boolean;
  readonly newSetAside: number;
  readonly problems: readonly Problem[];
}

const HEAD_LENGTH = 200;
const WOULD_MOVE_SPANS: Message = {
  en: 'Not loaded: it differs from the page that already has labels or corrections, or is done. It may be from another snapshot.',
  ja: '読み込みませんでした。ラベル・修正・完了の印がある既存のページと内容が異なります。ページの版が異なる可能性があります。',
};

/** Joins what arrived for a page with what is stored. It writes nothing itself. */
export async function joinPage(store: Store, arrival: Arrival): Promise<Joined> {
  const { category, id, vocabulary, details, isStored } = arrival;
  const [stored, before, oldLabels] = isStored
    ? await Promise.all([
        store.sources(category, id),
        store.summary(category, id),
        store.labels(category, id),
      ])
    : [{} as SourceTexts];
  const fresh = arrival.sources.filter(({ kind, text }) => text !== stored[kind]);
  const records = joinRecords(oldLabels, arrival.records);
  const isLabelled = records.length > 0 || oldLabels !== undefined || details?.isLabelled === true;
  const title =
    records.find((record) => record.title)?.title ??
    details?.title ??
    (before?.fromDump || fresh.length === 0 ? before?.title : undefined);
  const isLoose = before ? before.loose && arrival.isLoose !== false : arrival.isLoose;
  const isRendered = (sources: readonly NewSource[]): boolean =>
    sources.some(({ text }) => text.slice(0, HEAD_LENGTH).includes(GENERATOR_TAG));
  const marks = (fromDump: boolean | undefined): Partial<PageSummary> => ({
    ...(isLoose && { loose: true }),
    ...(fromDump && { fromDump }),
  });

  // Most pages are targets that only gain a source, and need not be opened.
  if (!isLabelled && stored.tokens === undefined) {
    if (fresh.length === 0) return { before, tookAll: true, newSetAside: 0, problems: [] };
    const texts = { ...stored, ...textsOf(fresh) };
    const seen = fresh.every(({ kind }) => kind !== 'tokens' && stored[kind] === undefined)
      ? glanceAt(id, texts)
      : undefined;
    if (seen) {
      const sources = SOURCE_KINDS.filter((kind) => kind in texts);
      const summary: PageSummary = {
        category,
        id,
        title: title ?? seen.title,
        role: 'target',
        sources,
        htmlMaps: 'html' in texts,
        labels: 0,
        setAside: 0,
        ...marks(before?.fromDump || isRendered(fresh)),
      };
      const write = { category, id, sources: fresh, summary, isNew: !isStored };
      return { write, before, tookAll: true, newSetAside: 0, problems: [] };
    }
  }

  const problems: Problem[] = [];
  const open = (sources: readonly NewSource[]): Opened =>
    openTexts(id, { ...stored, ...textsOf(sources) }, vocabulary, title);
  const old = before && fresh.length > 0 ? open([]).page : undefined;
  const anchors = old
    ? [...(oldLabels?.spans ?? []), ...(await store.decisions(category, id))]
    : [];
  const isDone = old !== undefined && (await store.finished(category, id)) !== undefined;
  const sources: ReadSource[] = [];
  for (const source of fresh) {
    const replaces = before?.sources.includes(source.kind) ?? false;
    const cause = old && objection(old, open([...sources, source]), replaces, anchors, isDone);
    if (cause) problems.push({ file: source.path, cause });
    else sources.push(source);
  }
  const tookAll = problems.length === 0;

  const { page, tokenFault } = open(sources);
  const has = (kind: SourceKind): boolean =>
    stored[kind] !== undefined || sources.some((source) => source.kind === kind);
  const pathOf = (...kinds: SourceKind[]): string | undefined =>
    sources.find(({ kind }) => kinds.includes(kind))?.path;
  if (tokenFault) problems.push(problemWith(pathOf('tokens') ?? `tokens/${id}.txt`, tokenFault));
  const textFile = pathOf('html', 'plain');
  if (textFile && has('html') && !page?.html)
    problems.push({ file: textFile, cause: HTML_DIFFERS });

  const labels = isLabelled ? placeLabels(category, id, records, page) : undefined;
  const setAside = newlySetAside(labels, oldLabels);
  const textChanged = old && !keepsOffsets(old, page!);
  const summary: PageSummary | undefined = page && {
    category,
    id,
    title: page.title,
    role: labels ? 'labelled' : 'target',
    sources: SOURCE_KINDS.filter((kind) => (kind === 'tokens' ? page.tokens : has(kind))),
    htmlMaps: page.html !== undefined,
    labels: labels?.spans.length ?? 0,
    setAside: labels?.setAside.length ?? 0,
    ...marks((before?.fromDump && !textChanged) || isRendered(sources)),
  };
  const changed =
    sources.length > 0 || JSON.stringify([summary, labels]) !== JSON.stringify([before, oldLabels]);
  const article = changed && page?.html ? articleText(page) : undefined;
  return {
    write: changed
      ? { category, id, sources, summary, labels, textChanged, article, isNew: !isStored }
      : undefined,
    before,
    tookAll,
    newSetAside: setAside.length,
    problems: [...problems, ...setAside],
  };
}

function textsOf(sources: readonly NewSource[]): SourceTexts {
  return Object.fromEntries(sources.map(({ kind, text }) => [kind, text]));
}

/** Why a new source may not join a page that can already be read, if there is a reason. */
function objection(
  old: Page,
  { page, tokenFault }: Opened,
  replaces: boolean,
  anchors: readonly Span[],
  isDone: boolean,
): Message | undefined {
  if (!page) return messageOf(tokenFault);
  if (isDone && (replaces || !keepsOffsets(old, page))) return WOULD_MOVE_SPANS;
  if (anchors.length === 0) return undefined;
  return replaces || !keepsSpans(old, page, anchors) ? WOULD_MOVE_SPANS : undefined;
}

/** Whether every span still covers the words that it did. */
function keepsSpans(old: Page, page: Page, spans: readonly Span[]): boolean {
  return spans.every((span) => {
    const [was, is] = [old, page].map(({ text }) => text.indexes(span));
    return was && is && readsAs(old, old.text.slice(was), page.text.slice(is));
  });
}

/** Whether any offset into the old page means the same in the new one. */
function keepsOffsets(old: Page, page: Page): boolean {
  if (old.textFrom === 'tokens' && page.textFrom !== 'tokens')
    return fitsText(old.tokens!, page.text);
  return old.text.source.trimEnd() === page.text.source.trimEnd();
}

function newlySetAside(labels: PageLabels | undefined, old: PageLabels | undefined): Problem[] {
  const told = new Set(old?.setAside.map(({ record }) => JSON.stringify(record)));
  return (labels?.setAside ?? [])
    .filter(({ record }) => !told.has(JSON.stringify(record)))
    .map(({ record: { file, line, pageId }, cause }) => ({
      file,
      line,
      cause: {
        en: `A label of page ${pageId} is kept aside: ${cause.en}`,
        ja: `ページ ${pageId} のラベルを保留にしました。${cause.ja}`,
      },
    }));
}
