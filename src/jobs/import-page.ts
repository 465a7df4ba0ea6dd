import type { Page } from '../corpus/page.ts';
import { messageOf, type Message, type Problem } from '../corpus/problem.ts';
import type { Span } from '../corpus/span.ts';
import { problemWith } from '../formats/input-file.ts';
import type { FiledRecord } from '../formats/record.ts';
import { fitsText } from '../formats/tokens.ts';
import { checkLabels, joinRecords } from './import-labels.ts';
import {
  HTML_DIFFERS,
  type ReadSource,
  openTexts,
  readSources,
  type Opened,
  type PageFile,
} from './import-sources.ts';
import { readsAs } from './place-record.ts';
import {
  SOURCE_KINDS,
  type NewSource,
  type PageLabels,
  type PageSummary,
  type PageWrite,
  type SourceKind,
  type Store,
} from './store.ts';

/** All that one import brings for one page. */
export interface Arrival {
  readonly category: string;
  readonly id: string;
  readonly files: readonly PageFile[];
  readonly records: readonly FiledRecord[];
  readonly vocabulary: readonly string[] | undefined;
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

const WOULD_MOVE_SPANS: Message = {
  en: 'Not loaded: it differs from the page that already has labels or corrections. It may be from another snapshot.',
  ja: '読み込みませんでした。ラベルや修正のある既存のページと内容が異なります。ページの版が異なる可能性があります。',
};

/** Joins what arrived for a page with what is stored. It writes nothing itself. */
export async function joinPage(store: Store, arrival: Arrival): Promise<Joined> {
  const { category, id, vocabulary } = arrival;
  const [stored, before, oldLabels] = await Promise.all([
    store.sources(category, id),
    store.summary(category, id),
    store.labels(category, id),
  ]);
  const problems: Problem[] = [];
  const records = joinRecords(oldLabels, arrival.records);
  const title = records.find((record) => record.title)?.title;
  const open = (sources: readonly NewSource[]): Opened => {
    const added = Object.fromEntries(sources.map(({ kind, text }) => [kind, text]));
    return openTexts(id, { ...stored, ...added }, vocabulary, title);
  };

  const fresh = (await readSources(id, arrival.files, problems)).filter(
    ({ kind, text }) => text !== stored[kind],
  );
  const old = before && fresh.length > 0 ? open([]).page : undefined;
  const anchors = old
    ? [...(oldLabels?.spans ?? []), ...(await store.decisions(category, id))]
    : [];
  const sources: ReadSource[] = [];
  for (const source of fresh) {
    const replaces = before?.sources.includes(source.kind) ?? false;
    const cause = old && objection(old, open([...sources, source]), replaces, anchors);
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

  const labels = records.length > 0 ? checkLabels(category, id, records, page) : undefined;
  const setAside = newlySetAside(labels, oldLabels);
  const summary: PageSummary | undefined = page && {
    category,
    id,
    title: page.title,
    role: labels ? 'labelled' : 'target',
    sources: SOURCE_KINDS.filter((kind) => (kind === 'tokens' ? page.tokens : has(kind))),
    htmlMaps: page.html !== undefined,
    labels: labels?.spans.length ?? 0,
    setAside: labels?.setAside.length ?? 0,
  };
  const textChanged = old && !keepsOffsets(old, page!);
  const changed =
    sources.length > 0 || JSON.stringify([summary, labels]) !== JSON.stringify([before, oldLabels]);
  return {
    write: changed ? { category, id, sources, summary, labels, textChanged } : undefined,
    before,
    tookAll,
    newSetAside: setAside.length,
    problems: [...problems, ...setAside],
  };
}

/** Why a new source may not join a page that can already be read, if there is a reason. */
function objection(
  old: Page,
  { page, tokenFault }: Opened,
  replaces: boolean,
  anchors: readonly Span[],
): Message | undefined {
  if (!page) return messageOf(tokenFault);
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
