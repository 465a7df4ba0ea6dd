import { openPage, type Page, type PageSources } from '../corpus/page.ts';
import { UserError, type Message, type Problem } from '../corpus/problem.ts';
import type { Span } from '../corpus/span.ts';
import { problemWith, readText, type InputFile } from '../formats/input-file.ts';
import type { FiledRecord } from '../formats/record.ts';
import { fitsText, fitsVocabulary, looksLikeTokens, readTokens } from '../formats/tokens.ts';
import { checkLabels, joinRecords } from './import-labels.ts';
import { readsAs } from './place-record.ts';
import {
  SOURCE_KINDS,
  type NewSource,
  type PageLabels,
  type PageSummary,
  type PageWrite,
  type SourceKind,
  type SourceTexts,
  type Store,
} from './store.ts';

export interface PageFile {
  readonly file: InputFile;
  /** `text` is plain text or tokens. */
  readonly kind: SourceKind | 'text';
}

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

interface Opened {
  readonly page?: Page;
  /** Why the token file is not in use, though there is a vocabulary. */
  readonly tokenFault?: unknown;
}

const EMPTY: Message = { en: 'The file is empty.', ja: 'ファイルが空です。' };
const WOULD_MOVE_SPANS: Message = {
  en: 'Not loaded: it differs from the page that already has labels or corrections. It may be from another snapshot.',
  ja: '読み込みませんでした。ラベルや修正のある既存のページと内容が異なります。ページの版が異なる可能性があります。',
};
const HTML_DIFFERS: Message = {
  en: 'The page’s HTML does not give its plain text. The plain text is used, without layout or html_offset.',
  ja: 'このページの HTML とプレーンテキストが一致しません。レイアウトと html_offset なしで、プレーンテキストを使います。',
};
const WRONG_VOCABULARY: Message = {
  en: 'The tokens do not fit vocab.txt. Add the vocab.txt that came with this tokens folder, not a model’s.',
  ja: 'トークンが vocab.txt と合いません。モデルのものではなく、この tokens フォルダに付属の vocab.txt を追加してください。',
};
const TOKENS_DIFFER: Message = {
  en: 'The tokens do not fit the page’s text, and are not used. They may be from another snapshot or vocabulary.',
  ja: 'トークンがページの本文と合わないため使いません。ページの版か語彙が異なる可能性があります。',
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

  let sources = (await readSources(id, arrival.files, problems)).filter(
    ({ kind, text }) => text !== stored[kind],
  );
  let textChanged = false;
  if (before && sources.length > 0) {
    const old = open([]).page!;
    const anchors = [...(oldLabels?.spans ?? []), ...(await store.decisions(category, id))];
    const kept: NewSource[] = [];
    for (const source of sources) {
      const isReplacement = before.sources.includes(source.kind);
      const { page } = open([...kept, source]);
      if (page && (anchors.length === 0 || (!isReplacement && keepsSpans(old, page, anchors)))) {
        kept.push(source);
        textChanged = !keepsOffsets(old, page);
      } else
        problems.push({
          file: source.file.path,
          cause: page ? WOULD_MOVE_SPANS : WRONG_VOCABULARY,
        });
    }
    sources = kept;
  }
  const tookAll = problems.length === 0;

  const { page, tokenFault } = open(sources);
  const has = (kind: SourceKind): boolean =>
    stored[kind] !== undefined || sources.some((source) => source.kind === kind);
  const pathOf = (...kinds: SourceKind[]): string | undefined =>
    sources.find(({ kind }) => kinds.includes(kind))?.file.path;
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

/** At most one source of each kind, in the order of `SOURCE_KINDS`. */
async function readSources(
  id: string,
  files: readonly PageFile[],
  problems: Problem[],
): Promise<NewSource[]> {
  const sources = new Map<SourceKind, NewSource>();
  for (const { file, kind: named } of files) {
    try {
      const text = await readText(file);
      if (!/\S/.test(text)) throw new UserError(EMPTY);
      const kind = named !== 'text' ? named : looksLikeTokens(text) ? 'tokens' : 'plain';
      if (kind === 'tokens') readTokens(text);
      const first = sources.get(kind);
      if (!first) sources.set(kind, { kind, text, file });
      else if (first.text !== text) {
        throw new UserError({
          en: `Not loaded: ${first.file.path} is page ${id} too, with other content.`,
          ja: `読み込みませんでした。${first.file.path} も同じページ ${id} で、内容が異なります。`,
        });
      }
    } catch (error) {
      problems.push(problemWith(file.path, error));
    }
  }
  return SOURCE_KINDS.flatMap((kind) => sources.get(kind) ?? []);
}

function openTexts(
  id: string,
  { html, plain, tokens }: SourceTexts,
  vocabulary: readonly string[] | undefined,
  title: string | undefined,
): Opened {
  const page = (html ?? plain) === undefined ? undefined : openPage(id, { html, plain }, title);
  if (tokens === undefined || !vocabulary) return { page };
  let lines: NonNullable<PageSources['tokens']>;
  try {
    lines = readTokens(tokens, vocabulary);
  } catch (tokenFault) {
    return { page, tokenFault };
  }
  if (!fitsVocabulary(lines)) return { page, tokenFault: new UserError(WRONG_VOCABULARY) };
  if (!page) return { page: openPage(id, { tokens: lines }, title) };
  if (!fitsText(lines, page.text)) return { page, tokenFault: new UserError(TOKENS_DIFFER) };
  return { page: { ...page, tokens: lines } };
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
