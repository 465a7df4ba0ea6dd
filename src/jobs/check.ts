import { append } from '../corpus/lists.ts';
import type { Page } from '../corpus/page.ts';
import type { Message, Problem } from '../corpus/problem.ts';
import { scorerName } from '../formats/attribute-name.ts';
import type { FiledRecord, ShinraRecord } from '../formats/record.ts';
import { dumpNote, idsOf, noteOn } from './export-notes.ts';
import type { JobControl } from './job.ts';
import { placeHtml, placeText } from './place-record.ts';
import { readAhead } from './read-ahead.ts';
import type { Category, Store } from './store.ts';
import { choosePages, openCorpus, requireCategory } from './stored-corpus.ts';

export interface CheckReport {
  readonly records: number;
  readonly pages: number;
  /** How many things the scorer would refuse, ignore or count as wrong. None in a good submission. */
  readonly faults: number;
  /** The first of them. Records with one and the same fault are told once. */
  readonly problems: readonly Problem[];
  /** What is allowed, but may not be meant. */
  readonly notes: readonly Message[];
}

/** What a result file holds, in its order: records, and lines that are none. */
export type ResultEntries = Iterable<FiledRecord | Problem> | AsyncIterable<FiledRecord | Problem>;

const CHECKING = { en: 'Checking offsets', ja: 'オフセットを確認しています' };
/** Records are checked this many at a time. A file in no order opens each page once a batch. */
const BATCH = 50_000;
const PROBLEMS_TOLD = 1000;

/** Would this submission be accepted, and do its offsets match the category's pages? */
export async function checkResult(
  store: Store,
  name: string,
  entries: ResultEntries,
  control: JobControl,
): Promise<CheckReport> {
  const category = await requireCategory(store, name);
  const corpus = await openCorpus(store, name);
  const pages = await choosePages(store, name, 'all');
  const summaries = new Map(pages.map((page) => [page.id, page]));
  const isScored = scoredNames(category);
  const faults = new Faults();
  // Having one kind of offset alone is a fault only if some other record has the other kind.
  const lacking = { html_offset: new Faults(), text_offset: new Faults() };
  const counts = { records: 0, html_offset: 0, text_offset: 0, unchecked: 0 };
  const seen = new Set<string>();
  const batch = new Map<string, FiledRecord[]>();

  const checkOffsets = async (): Promise<void> => {
    const open = (id: string): Promise<Page> => corpus.page(id);
    for await (const page of readAhead([...batch.keys()], open, control, CHECKING)) {
      for (const record of batch.get(page.id)!) {
        faults.add(record, offsetFault(page, record));
        if (record.htmlOffset && !page.html) counts.unchecked++;
      }
    }
    batch.clear();
  };

  for await (const entry of entries) {
    if ('cause' in entry) {
      faults.add(entry, entry.cause);
      continue;
    }
    const { pageId, htmlOffset, textOffset } = entry;
    seen.add(pageId);
    faults.add(entry, fieldFault(category, isScored, entry));
    if (htmlOffset) counts.html_offset++;
    else if (textOffset) lacking.html_offset.add(entry, lacks('html_offset'));
    if (textOffset) counts.text_offset++;
    else if (htmlOffset) lacking.text_offset.add(entry, lacks('text_offset'));
    if (!summaries.has(pageId)) faults.add(entry, unknownPage(pageId, name));
    else append(batch, pageId, entry);
    if (++counts.records % BATCH === 0) await checkOffsets();
  }
  await checkOffsets();

  const kinds = (['html_offset', 'text_offset'] as const).filter((kind) => counts[kind] > 0);
  const all = [faults, ...kinds.map((kind) => lacking[kind])];
  const silent = pages.filter(({ id, role }) => role === 'target' && !seen.has(id));
  const answered = pages.filter(({ id }) => seen.has(id));
  return {
    records: counts.records,
    pages: seen.size,
    faults: all.reduce((sum, { count }) => sum + count, 0),
    problems: all.flatMap((some) => some.told()).sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    notes: [
      ...noteOn(idsOf(silent), NO_RECORD),
      ...noteOn(idsOf(answered.filter(({ role }) => role === 'labelled')), NOT_TARGETS),
      ...dumpNote(answered),
      ...(counts.unchecked > 0 ? [uncheckedNote(counts.unchecked)] : []),
    ],
  };
}

/** Tells whether the scorer counts an attribute. With no `_dist` file to go by, any name passes. */
export function scoredNames({ attributes, ene }: Category): (name: string) => boolean {
  const known = new Set(
    attributes.filter(({ added }) => !added).map(({ name }) => scorerName(name, ene)),
  );
  return (name) => known.size === 0 || known.has(scorerName(name, ene));
}

export function offsetFault(page: Page, record: ShinraRecord): Message | undefined {
  const text = record.textOffset && placeText(page, record.textOffset);
  if (text && 'cause' in text) return text.cause;
  const html = placeHtml(page, record);
  if (html && 'cause' in html) return html.cause;
  if (!text || !html) return undefined;
  if (text.range.start === html.range.start && text.range.end === html.range.end) return undefined;
  return {
    en: 'text_offset and html_offset point at different places.',
    ja: 'text_offset と html_offset が別の場所を指しています。',
  };
}

/** Counts every fault, and keeps the first record of each cause. */
class Faults {
  count = 0;
  private readonly byCause = new Map<string, { first: Problem; more: number }>();

  add({ file, line }: Pick<Problem, 'file' | 'line'>, cause: Message | undefined): void {
    if (!cause) return;
    this.count++;
    const known = this.byCause.get(cause.en);
    if (known) known.more++;
    else if (this.byCause.size < PROBLEMS_TOLD) {
      this.byCause.set(cause.en, { first: { file, line, cause }, more: 0 });
    }
  }

  told(): Problem[] {
    return [...this.byCause.values()].map(({ first, more }) => {
      if (more === 0) return first;
      const { en, ja } = first.cause;
      const cause = {
        en: `${en} Other records with this fault: ${more}.`,
        ja: `${ja}同じ問題のレコードがほかに ${more} 件あります。`,
      };
      return { ...first, cause };
    });
  }
}

/** What is wrong with a record, whatever its page says. */
function fieldFault(
  { name, ene }: Category,
  isScored: (attribute: string) => boolean,
  record: ShinraRecord,
): Message | undefined {
  if (!record.htmlOffset && !record.textOffset) {
    return {
      en: 'The record has neither text_offset nor html_offset. The official scorer stops at it.',
      ja: 'text_offset も html_offset もありません。公式の採点器はこのレコードで停止します。',
    };
  }
  if (ene !== undefined && record.ene !== undefined && record.ene !== ene) {
    return {
      en: `Its ENE is ${record.ene}, but ${name} is ${ene}.`,
      ja: `ENE が ${record.ene} ですが、${name} は ${ene} です。`,
    };
  }
  if (isScored(record.attribute)) return undefined;
  return {
    en: `${name} has no attribute “${record.attribute}”. The scorer ignores it without a word.`,
    ja: `${name} に属性「${record.attribute}」はありません。採点器は何も言わずに無視します。`,
  };
}

function lacks(field: string): Message {
  return {
    en: `The record has no ${field}. If any record has it, every record must.`,
    ja: `${field} がありません。1件でも持つレコードがあれば、すべてのレコードに必要です。`,
  };
}

function unknownPage(id: string, category: string): Message {
  return {
    en: `Page ${id} is not among the pages of ${category}.`,
    ja: `ページ ${id} は ${category} のページにありません。`,
  };
}

function uncheckedNote(records: number): Message {
  return {
    en: `Records whose html_offset was not checked, for lack of matching HTML: ${records}.`,
    ja: `対応する HTML がなく html_offset を確認できなかったレコード: ${records} 件。`,
  };
}

const NO_RECORD = { en: 'Target pages with no record', ja: 'レコードのない対象ページ' };
const NOT_TARGETS = {
  en: 'Pages with records that are labelled pages, not targets',
  ja: '対象ではなくラベル付きのページ',
};
