import type { Page } from '../corpus/page.ts';
import type { Message, Problem } from '../corpus/problem.ts';
import { scorerName } from '../formats/attribute-name.ts';
import type { RecordFile } from '../formats/record-reader.ts';
import type { FiledRecord } from '../formats/record.ts';
import type { Corpus } from './corpus.ts';
import type { JobControl } from './job.ts';
import { placeHtml, placeText } from './place-record.ts';
import type { Store } from './store.ts';
import { openCorpus } from './stored-corpus.ts';

export interface CheckReport {
  readonly records: number;
  readonly pages: number;
  /** What the scorer would refuse, ignore or count as wrong. None in a good submission. */
  readonly problems: readonly Problem[];
  /** What is allowed, but may not be meant. */
  readonly notes: readonly Message[];
}

const CHECKING = { en: 'Checking offsets', ja: 'オフセットを確認しています' };

/** Would this submission be accepted, and do its offsets match the category's pages? */
export async function checkResult(
  store: Store,
  category: string,
  result: RecordFile,
  control: JobControl,
): Promise<CheckReport> {
  const { records } = result;
  const corpus = await openCorpus(store, category);
  const summaries = new Map((await store.summaries(category)).map((page) => [page.id, page]));
  const problems = [...result.problems];
  const fault = ({ file, line }: FiledRecord, cause: Message | undefined): void => {
    if (cause) problems.push({ file, line, cause });
  };

  const fieldFault = fieldCheck(corpus, records);
  const byPage = new Map<string, FiledRecord[]>();
  for (const record of records) {
    fault(record, fieldFault(record));
    if (!byPage.has(record.pageId)) byPage.set(record.pageId, []);
    byPage.get(record.pageId)!.push(record);
  }

  let done = 0;
  for (const [id, own] of byPage) {
    control.signal.throwIfAborted();
    control.report({ stage: CHECKING, done: done++, total: byPage.size });
    const page = summaries.has(id) ? await corpus.page(id) : undefined;
    if (page) own.forEach((record) => fault(record, offsetFault(page, record)));
    else {
      fault(own[0], {
        en: `Page ${id} is not among the pages of ${category}.`,
        ja: `ページ ${id} は ${category} のページにありません。`,
      });
    }
  }

  const pages = [...summaries.values()];
  const silent = pages.filter(({ id, role }) => role === 'target' && !byPage.has(id)).length;
  const labelled = pages.filter(({ id, role }) => role === 'labelled' && byPage.has(id)).length;
  const unchecked = records.filter(
    ({ pageId, htmlOffset }) => htmlOffset && summaries.get(pageId)?.htmlMaps === false,
  ).length;
  const notes = [
    silent && {
      en: `Target pages with no record: ${silent}.`,
      ja: `レコードのない対象ページ: ${silent} 件。`,
    },
    labelled && {
      en: `Pages with records that are labelled pages, not targets: ${labelled}.`,
      ja: `対象ではなくラベル付きのページ: ${labelled} 件。`,
    },
    unchecked && {
      en: `Records whose html_offset was not checked, for lack of matching HTML: ${unchecked}.`,
      ja: `対応する HTML がなく html_offset を確認できなかったレコード: ${unchecked} 件。`,
    },
  ].filter((note) => note !== 0);

  problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { records: records.length, pages: byPage.size, problems, notes };
}

/** Finds what is wrong with a record, whatever its page says. */
function fieldCheck(
  { category, ene, attributes }: Corpus,
  records: readonly FiledRecord[],
): (record: FiledRecord) => Message | undefined {
  const anyHtml = records.some((record) => record.htmlOffset);
  const anyText = records.some((record) => record.textOffset);
  const known = new Set(attributes.map((name) => scorerName(name, ene)));
  return (record) => {
    if (!record.htmlOffset && !record.textOffset) {
      return {
        en: 'The record has neither text_offset nor html_offset. The official scorer stops at it.',
        ja: 'text_offset も html_offset もありません。公式の採点器はこのレコードで停止します。',
      };
    }
    if ((anyHtml && !record.htmlOffset) || (anyText && !record.textOffset)) {
      const field = record.htmlOffset ? 'text_offset' : 'html_offset';
      return {
        en: `The record has no ${field}. If any record has it, every record must.`,
        ja: `${field} がありません。1件でも持つレコードがあれば、すべてのレコードに必要です。`,
      };
    }
    if (ene !== undefined && record.ene !== undefined && record.ene !== ene) {
      return {
        en: `Its ENE is ${record.ene}, but ${category} is ${ene}.`,
        ja: `ENE が ${record.ene} ですが、${category} は ${ene} です。`,
      };
    }
    if (known.size === 0 || known.has(scorerName(record.attribute, ene))) return undefined;
    return {
      en: `${category} has no attribute “${record.attribute}”. The scorer ignores it without a word.`,
      ja: `${category} に属性「${record.attribute}」はありません。採点器は何も言わずに無視します。`,
    };
  };
}

function offsetFault(page: Page, record: FiledRecord): Message | undefined {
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
