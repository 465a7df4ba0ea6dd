import { append } from '../../corpus/lists.ts';
import type { Page } from '../../corpus/page.ts';
import type { Problem } from '../../corpus/problem.ts';
import { compareSpans, spanKey, type Span } from '../../corpus/span.ts';
import { widen } from '../../formats/attribute-name.ts';
import { hasOffsets, type FiledRecord } from '../../formats/record.ts';
import { placeRecord } from '../place-record.ts';
import type { Category, PageLabels, SetAside } from '../store.ts';

export interface GroupedLabels {
  readonly ene?: string;
  /** In the order of the records, and in the category's spelling where it has them already. */
  readonly attributes: readonly string[];
  readonly byPage: ReadonlyMap<string, FiledRecord[]>;
  readonly problems: readonly Problem[];
}

/** Sorts a category's `_dist` records by page. `settledEne` is that of its earlier labels. */
export function groupLabels(
  known: Category,
  settledEne: string | undefined,
  records: readonly FiledRecord[],
): GroupedLabels {
  const ene = settledEne ?? commonest(records.flatMap((record) => record.ene ?? []));
  const spellings = new Map(known.attributes.map(({ name }) => [widen(name), name]));
  const attributes = new Set<string>();
  const byPage = new Map<string, FiledRecord[]>();
  const problems: Problem[] = [];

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
    if (!spellings.has(key)) spellings.set(key, record.attribute);
    const attribute = spellings.get(key)!;
    attributes.add(attribute);
    append(
      byPage,
      record.pageId,
      attribute === record.attribute ? record : { ...record, attribute },
    );
  }
  return { ene, attributes: [...attributes], byPage, problems };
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
export function placeLabels(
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
