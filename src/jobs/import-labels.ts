import type { Page } from '../corpus/page.ts';
import type { Problem } from '../corpus/problem.ts';
import { compareSpans, spanKey, type Span } from '../corpus/span.ts';
import { widen } from '../formats/attribute-name.ts';
import type { InputFile } from '../formats/input-file.ts';
import { readRecordFile } from '../formats/record-reader.ts';
import { hasOffsets, type FiledRecord } from '../formats/record.ts';
import { placeRecord } from './place-record.ts';
import type { Category, PageLabels, SetAside } from './store.ts';

export interface ReadLabels {
  /** With the ENE and the attributes that the files add. */
  readonly category: Category;
  readonly byPage: ReadonlyMap<string, FiledRecord[]>;
  readonly problems: readonly Problem[];
}

const NO_RECORDS = { en: 'The file has no records.', ja: 'ファイルにレコードがありません。' };

/** Reads a category's `_dist` files, which define its schema. */
export async function readLabels(
  known: Category,
  files: readonly InputFile[],
): Promise<ReadLabels> {
  const read = await Promise.all(files.map(readRecordFile));
  const records = read.flatMap((file) => file.records);
  const problems = read.flatMap((file, nth) =>
    file.records.length + file.problems.length > 0
      ? file.problems
      : [{ file: files[nth].path, cause: NO_RECORDS }],
  );
  const ene = known.ene ?? commonest(records.flatMap((record) => record.ene ?? []));
  const attributes = new Map(
    known.attributes.map((attribute) => [widen(attribute.name), attribute]),
  );
  const byPage = new Map<string, FiledRecord[]>();

  for (const record of records) {
    if (record.ene !== undefined && record.ene !== ene) {
      const cause = {
        en: `Not loaded: its ENE is ${record.ene}, but ${known.name} is ${ene}. It is from another category or edition.`,
        ja: `読み込みませんでした。ENE が ${record.ene} ですが、${known.name} は ${ene} です。別のカテゴリか別の年度のレコードです。`,
      };
      problems.push({ file: record.file, line: record.line, cause });
      continue;
    }
    const key = widen(record.attribute);
    if (!attributes.has(key)) attributes.set(key, { name: record.attribute });
    if (!byPage.has(record.pageId)) byPage.set(record.pageId, []);
    byPage.get(record.pageId)!.push({ ...record, attribute: attributes.get(key)!.name });
  }
  return { category: { ...known, ene, attributes: [...attributes.values()] }, byPage, problems };
}

/** A page's old records, and then the new ones that say something else. */
export function joinRecords(
  old: PageLabels | undefined,
  added: readonly FiledRecord[],
): FiledRecord[] {
  const distinct = new Map<string, FiledRecord>();
  for (const record of [...(old?.records ?? []), ...(old?.withoutOffsets ?? []), ...added]) {
    const { attribute, textOffset, htmlOffset, tokenOffset } = record;
    const key = JSON.stringify([attribute, textOffset ?? [htmlOffset, tokenOffset]]);
    if (!distinct.has(key)) distinct.set(key, record);
  }
  return [...distinct.values()];
}

/** Checks every record against the page. None is ever moved to make it fit. */
export function checkLabels(
  category: string,
  id: string,
  all: readonly FiledRecord[],
  page: Page | undefined,
): PageLabels {
  const records = all.filter(hasOffsets);
  const spans = new Map<string, Span>();
  const setAside: SetAside[] = [];
  const waiting: FiledRecord[] = [];
  for (const record of records) {
    const placement = page && placeRecord(page, record);
    if (!placement) waiting.push(record);
    else if ('cause' in placement) setAside.push({ record, cause: placement.cause });
    else {
      const span = { attribute: record.attribute, ...page.text.positions(placement.range) };
      spans.set(spanKey(span), span);
    }
  }
  return {
    category,
    id,
    records,
    spans: [...spans.values()].sort(compareSpans),
    setAside,
    waiting,
    withoutOffsets: all.filter((record) => !hasOffsets(record)),
  };
}

function commonest(values: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
