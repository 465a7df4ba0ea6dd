/** Sorting and filtering the table of pages by attributes. */
import { foldText } from '../review/fold.ts';
import { quantityOf } from '../review/quantity.ts';
import { cellValues, type TableRow } from './table.ts';

export interface ListedRow extends TableRow {
  /** The page came with labels, or has been marked done. */
  readonly isReviewed: boolean;
  /** Its id, title and values, folded. */
  readonly folded: string;
}

export interface ColumnFilter {
  readonly attribute: string;
  readonly text?: string;
  readonly cells?: 'filled' | 'empty';
}

export interface TableFilter {
  readonly text?: string;
  readonly isReviewed?: boolean;
  readonly columns: readonly ColumnFilter[];
}

export interface TableOrder {
  /** Without one, the title. */
  readonly attribute?: string;
  readonly descending: boolean;
}

export function listedRow(row: TableRow, isReviewed: boolean): ListedRow {
  const texts = [row.id, row.title, ...row.values.map(({ text }) => text)];
  return { isReviewed, folded: foldText(texts.join('\n')), ...row };
}

export function isFiltering({ text, isReviewed, columns }: TableFilter): boolean {
  return Boolean(text) || isReviewed !== undefined || columns.length > 0;
}

export function filterRows(rows: readonly ListedRow[], filter: TableFilter): ListedRow[] {
  const anywhere = foldText(filter.text ?? '').trim();
  const columns = filter.columns.map(columnTest);
  return rows.filter(
    (row) =>
      row.isReviewed === (filter.isReviewed ?? row.isReviewed) &&
      row.folded.includes(anywhere) &&
      columns.every((passes) => passes(row)),
  );
}

function columnTest({ attribute, text = '', cells }: ColumnFilter): (row: ListedRow) => boolean {
  const query = foldText(text).trim();
  return ({ values, folded }) => {
    if (!folded.includes(query)) return false;
    const own = values.filter((value) => value.attribute === attribute);
    if (cells && own.length > 0 !== (cells === 'filled')) return false;
    return query === '' || own.some((value) => foldText(value.text).includes(query));
  };
}

const collator = new Intl.Collator('ja', { numeric: true });

/** By a cell's first value. Either way round, numbers and dates lead, and empty cells come last. */
export function sortRows(rows: readonly ListedRow[], order: TableOrder): ListedRow[] {
  const { attribute, descending } = order;
  const numbers: { row: ListedRow; quantity: number }[] = [];
  const words: { row: ListedRow; text: string }[] = [];
  const empty: ListedRow[] = [];
  for (const row of rows) {
    const text = attribute === undefined ? row.title : cellValues(row, attribute).at(0)?.text;
    const quantity = attribute !== undefined && text ? quantityOf(text) : undefined;
    if (quantity !== undefined) numbers.push({ row, quantity });
    else if (text !== undefined) words.push({ row, text });
    else empty.push(row);
  }
  const sign = descending ? -1 : 1;
  numbers.sort((a, b) => sign * (a.quantity - b.quantity));
  words.sort((a, b) => sign * collator.compare(a.text, b.text));
  return [...numbers, ...words].map(({ row }) => row).concat(empty);
}
