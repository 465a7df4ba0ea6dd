import { attributesInUse } from '../../jobs/attributes.ts';
import {
  filterRows,
  isFiltering,
  sortRows,
  type ListedRow,
  type TableFilter,
  type TableOrder,
} from '../../jobs/table-query.ts';
import { tableCsv } from '../../jobs/table.ts';
import type { Rows } from './rows.ts';

export interface TableQuery {
  readonly filter: TableFilter;
  /** Without one, the order of the page list. */
  readonly order?: TableOrder;
}

/** The rows on screen. */
export interface TableWindow {
  /** How many rows pass the filter. */
  readonly count: number;
  readonly first: number;
  readonly rows: readonly ListedRow[];
}

/** Runs that are asked of the database together, so that it reads one while we work on another. */
const RUNS_AT_ONCE = 2;

/** The table as it is sorted and filtered. Scrolling sorts nothing, and typing only filters. */
export class Table {
  private readonly rows: Rows;
  private sorted?: { key: string; rows: ListedRow[] };
  private chosen?: { key: string; ids: string[] };

  constructor(rows: Rows) {
    this.rows = rows;
  }

  /** Reads the next few rows that are missing or outdated. Gives the number that are left. */
  async readMore(): Promise<number> {
    const runs = this.rows.runs.filter((run) => !this.rows.hasRead(run)).slice(0, RUNS_AT_ONCE);
    await Promise.all(runs.map((run) => this.rows.ofRun(run)));
    return this.rows.unread;
  }

  /** Lets what has been read since take its place in the order. */
  rearrange(): void {
    this.sorted = this.chosen = undefined;
  }

  async window(query: TableQuery, from: number, to: number): Promise<TableWindow> {
    const ids = this.choose(query);
    return { count: ids.length, first: from, rows: await this.rows.some(ids.slice(from, to)) };
  }

  async csv(query: TableQuery): Promise<Blob> {
    while ((await this.readMore()) > 0);
    this.rearrange();
    const { category } = this.rows;
    const attributes = attributesInUse(category).map(({ name }) => name);
    const rows = await this.rows.some(this.choose(query));
    const lines: string[] = [];
    for await (const line of tableCsv(category, rows, attributes)) lines.push(line);
    return new Blob([lines.join('')], { type: 'text/csv' });
  }

  private choose(query: TableQuery): string[] {
    const { filter, order } = query;
    const key = JSON.stringify(query);
    if (this.chosen?.key === key) return this.chosen.ids;
    // The whole table in its usual order needs no row but those on screen.
    const ids =
      order || isFiltering(filter)
        ? filterRows(this.sort(order), filter).map(({ id }) => id)
        : [...this.rows.pages.keys()];
    this.chosen = { key, ids };
    return ids;
  }

  private sort(order: TableOrder | undefined): ListedRow[] {
    const key = JSON.stringify([order]);
    if (this.sorted?.key !== key) {
      this.sorted = { key, rows: order ? sortRows(this.rows.soFar(), order) : this.rows.soFar() };
    }
    return this.sorted.rows;
  }
}
