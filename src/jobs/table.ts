/** The table of pages by attributes, as the app shows it and as CSV. */
import type { Page } from '../corpus/page.ts';
import { compareSpans, type Span } from '../corpus/span.ts';
import { csvHeader, csvLine } from '../formats/csv.ts';
import { submittedSpans, type Annotations } from '../review/merge.ts';
import { attributeLabel } from './attributes.ts';
import type { Category } from './store.ts';

export interface TableValue extends Span {
  /** On one line: a space stands for a line end. */
  readonly text: string;
  /** Only a suggestion that nobody has reviewed has one. */
  readonly confidence?: number;
}

export interface TableRow {
  readonly id: string;
  readonly title: string;
  /** In reading order. */
  readonly values: readonly TableValue[];
}

/** A page's values: people's spans, and the suggestions that still show. */
export function pageRow(
  { id, title, text }: Pick<Page, 'id' | 'title' | 'text'>,
  annotations: Annotations,
): TableRow {
  const { people, suggested } = submittedSpans(annotations);
  const values = [...people, ...suggested].sort(compareSpans).flatMap((span) => {
    const range = text.indexes(span);
    return range ? [{ text: copied(text.slice(range).replace(/[\n\t]+/g, ' ')), ...span }] : [];
  });
  return { id, title, values };
}

/** One cell: each text once, by the first span that people gave it, or else its first suggestion. */
export function cellValues({ values }: TableRow, attribute: string): TableValue[] {
  const byText = new Map<string, TableValue>();
  for (const value of values) {
    if (value.attribute !== attribute) continue;
    const known = byText.get(value.text);
    const outranks = known?.confidence !== undefined && value.confidence === undefined;
    if (!known || outranks) byText.set(value.text, value);
  }
  return [...byText.values()];
}

/** The table as CSV, a line at a time. A cell has a line for each of its values. */
export async function* tableCsv(
  category: Category,
  rows: Iterable<TableRow> | AsyncIterable<TableRow>,
  attributes: readonly string[],
): AsyncGenerator<string> {
  yield csvHeader([
    'page_id',
    'title',
    ...attributes.map((name) => attributeLabel(category, name)),
  ]);
  for await (const row of rows) {
    const cells = attributes.map((name) => cellValues(row, name).map(({ text }) => text));
    yield csvLine([row.id, row.title, ...cells.map((texts) => texts.join('\n'))]);
  }
}

/** A slice keeps its whole page in memory for as long as the row lives. */
function copied(slice: string): string {
  // In Chromium, `structuredClone` takes over ten times as long.
  return JSON.parse(JSON.stringify(slice));
}
