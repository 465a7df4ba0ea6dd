/** A category in the formats that other tools read. */
import { Lines, type TextIndex } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import type { Message } from '../../corpus/problem.ts';
import type { Span } from '../../corpus/span.ts';
import { doccanoLine } from '../../formats/doccano.ts';
import { safeName } from '../../formats/paths.ts';
import { readAnnotations } from '../annotations.ts';
import type { Corpus } from '../corpus.ts';
import {
  attributeNote,
  dumpNote,
  hasRebuiltText,
  idsOf,
  noteOn,
  rebuiltNote,
} from '../export-notes.ts';
import type { JobControl } from '../job.ts';
import { readAhead, type Sequence } from '../read-ahead.ts';
import { choosePages, openCorpus, requireCategory } from '../stored-corpus.ts';
import type { Category, PageSummary, SourceKind, Store } from '../store.ts';
import { pageRow, tableCsv, type TableRow } from '../table.ts';
import { readGold, type Gold } from './gold.ts';
import { iob2Text } from './iob2.ts';
import { shinraFiles } from './shinra.ts';

export const FORMATS = ['shinra', 'iob2', 'jsonl', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

export interface ConvertRequest {
  readonly category: string;
  readonly format: Format;
  /** Writes targets that people have begun, and not marked done, as labelled with their spans. */
  readonly partlyReviewed?: boolean;
}

/** A file to write. Its content is made only when asked for, a piece at a time. */
export interface OutputFile {
  /** Relative, and never leading out of the output folder. */
  readonly path: string;
  content(): AsyncIterable<string>;
  /** Set if the content is one of a page's sources, unchanged. */
  readonly source?: { readonly category: string; readonly id: string; readonly kind: SourceKind };
}

/** What a conversion would hold. */
export interface ConversionPlan {
  readonly category: string;
  readonly pages: number;
  /** Those of them that go out with people's spans, and the number of those spans. */
  readonly labelledPages: number;
  readonly spans: number;
  readonly partlyReviewed: number;
  /** What a reader of the files would get wrong. */
  readonly warnings: readonly Message[];
  readonly notes: readonly Message[];
}

export interface Conversion {
  readonly plan: ConversionPlan;
  /** Made as they are asked for: a category can have a million. None if it has nothing to write. */
  readonly files: Sequence<OutputFile>;
}

/** What the writer of each format works from. */
export interface ExportedCategory {
  readonly store: Store;
  readonly category: Category;
  readonly corpus: Corpus;
  /** The pages that the format holds, in order. */
  readonly pages: readonly PageSummary[];
  readonly gold: Gold['pages'];
  readonly control: JobControl;
}

const WRITING = { en: 'Writing pages', ja: 'ページを書き出しています' };

/** Opens no page until a file's content is read. `warn` tells what only then turns out to be lost. */
export async function openConversion(
  store: Store,
  { category: name, format, partlyReviewed = false }: ConvertRequest,
  control: JobControl,
  warn: (message: Message) => void,
): Promise<Conversion> {
  const category = await requireCategory(store, name);
  const corpus = await openCorpus(store, name);
  const all = await choosePages(store, name, 'all');
  const gold = await readGold(store, category, corpus, partlyReviewed, control);
  // On any other page, IOB2's O would claim what nobody has checked.
  const pages = format === 'iob2' ? all.filter(({ id }) => gold.pages.get(id)?.complete) : all;
  const from = { store, category, corpus, pages, gold: gold.pages, control };
  const plan = planOf(name, format, all, pages, gold);
  if (format === 'shinra') return { plan, files: await shinraFiles(from) };

  const content = {
    iob2: () => iob2Text(from, warn),
    jsonl: () => doccanoText(from),
    csv: () => csvText(from),
  }[format];
  const files = pages.length > 0 ? [{ path: `${safeName(name)}.${format}`, content }] : [];
  return { plan, files };
}

function doccanoText(from: ExportedCategory): AsyncIterable<string> {
  const { category, ene } = from.corpus;
  const lineOf = async (page: PageSummary): Promise<string> => {
    const { spans = [], complete = false } = from.gold.get(page.id) ?? {};
    const labelled = complete || spans.length > 0;
    const rebuilt = hasRebuiltText(page) || undefined;
    return doccanoLine(await openText(from, page, spans), spans, {
      category,
      ene,
      labelled,
      rebuilt,
    });
  };
  return readAhead(from.pages, lineOf, from.control, WRITING);
}

function csvText(from: ExportedCategory): AsyncIterable<string> {
  const { store, category, corpus, pages, control } = from;
  const rowOf = async (page: PageSummary): Promise<TableRow> => {
    const annotations = await readAnnotations(store, category, page.id);
    const spans = [...annotations.labels, ...annotations.decisions, ...annotations.suggestions];
    if (spans.length === 0) return { id: page.id, title: page.title, values: [] };
    return pageRow(await openText(from, page, spans), annotations);
  };
  return tableCsv(category, readAhead(pages, rowOf, control, WRITING), corpus.attributes);
}

/** Parses no HTML where the plain file will do. It may lack white space that the HTML ends in. */
async function openText(
  { store, corpus }: ExportedCategory,
  { category, id, title, sources }: PageSummary,
  spans: readonly Span[],
): Promise<Pick<Page, 'id' | 'title' | 'text'>> {
  const { plain } = sources.includes('plain') ? await store.sources(category, id, ['plain']) : {};
  const text = plain === undefined ? undefined : new Lines<TextIndex>(plain);
  return text && spans.every((span) => text.indexes(span)) ? { id, title, text } : corpus.page(id);
}

function planOf(
  category: string,
  format: Format,
  all: readonly PageSummary[],
  pages: readonly PageSummary[],
  gold: Gold,
): ConversionPlan {
  const labelled = pages.flatMap(({ id }) => gold.pages.get(id) ?? []);
  const unreviewed = new Set(labelled.flatMap((page) => page.unreviewed));
  const used = new Set(labelled.flatMap(({ spans }) => spans.map(({ attribute }) => attribute)));
  const uneven = [...unreviewed].filter((name) => used.has(name));
  const idsWhere = (test: (page: PageSummary) => boolean | undefined): string[] =>
    idsOf(all.filter(test));
  const valueless = idsWhere(
    ({ id }) => gold.pages.get(id)?.complete && gold.pages.get(id)!.spans.length === 0,
  );
  const incomplete = idsWhere(({ id }) => gold.pages.get(id)?.complete === false);
  const withSetAside = idsWhere(({ setAside }) => setAside > 0);
  const warnings = {
    shinra: [...dumpNote(pages), ...attributeNote(uneven, UNEVEN), ...noteOn(valueless, VALUELESS)],
    iob2: [...dumpNote(pages), ...noteOn(incomplete, INCOMPLETE)],
    jsonl: [
      ...dumpNote(pages),
      ...attributeNote(uneven, UNEVEN),
      ...noteOn(withSetAside, SET_ASIDE),
    ],
    csv: [],
  }[format];
  const notes = {
    shinra: [],
    iob2: attributeNote([...unreviewed], UNTAGGED),
    jsonl: rebuiltNote(pages),
    csv: rebuiltNote(pages),
  }[format];
  return {
    category,
    pages: pages.length,
    labelledPages: labelled.length,
    spans: labelled.reduce((sum, { spans }) => sum + spans.length, 0),
    partlyReviewed: format === 'csv' ? 0 : gold.partlyReviewed.length,
    warnings,
    notes,
  };
}

const UNEVEN = {
  en: 'Some labelled pages were never reviewed for an attribute that was added later, and a reader will take them to have no value of it. Such attributes',
  ja: '後から追加した属性を確認していないラベル付きページがあり、読み込む側では「値なし」と見なされます。該当する属性',
};
const UNTAGGED = {
  en: 'Where a page was never reviewed for an attribute, its column has _ in place of O. Such attributes',
  ja: '未確認の属性の列には、O の代わりに _ を書きます。該当する属性',
};
const VALUELESS = {
  en: 'A _dist file cannot say that a page has no value. Labelled pages that will be read as targets',
  ja: '_dist ファイルでは「値がない」ことを表せません。対象ページとして読み込まれるラベル付きページ',
};
const INCOMPLETE = {
  en: 'Pages left out, as too many of their labels do not fit the text',
  ja: 'テキストに合わないラベルが多いため除くページ',
};
const SET_ASIDE = {
  en: 'Labels that are set aside are left out. Pages that have some',
  ja: '保留中のラベルは含まれません。該当するページ',
};
