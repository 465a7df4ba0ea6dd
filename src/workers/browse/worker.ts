/**
 * Serves the table and search for one category. Unlike a task it stays, to keep the rows that it has
 * read. Long work is asked for in short steps: to cancel is to ask for no more.
 */
import { expose } from 'comlink';
import type { SearchQuery } from '../../jobs/search.ts';
import { DatabaseStore } from '../../storage/database-store.ts';
import type { Run } from '../../storage/page-runs.ts';
import { Rows, type ListedPage } from './rows.ts';
import { hitsOf, searchRuns, searchTitles } from './search.ts';
import { Table, type TableQuery } from './table.ts';

const store = new DatabaseStore();
const rows = new Rows(store);
const table = new Table(rows);

const api = {
  list(pages: readonly ListedPage[]): void {
    rows.list(pages);
    table.rearrange();
  },
  update: (category: string, changed: Iterable<string> | 'all') => rows.update(category, changed),

  readMore: () => table.readMore(),
  rearrange: () => table.rearrange(),
  window: (query: TableQuery, from: number, to: number) => table.window(query, from, to),
  csv: (query: TableQuery) => table.csv(query),

  runs: () => rows.runs,
  searchTitles: (query: SearchQuery) => searchTitles(rows, query),
  searchRuns: (query: SearchQuery, runs: readonly Run[]) => searchRuns(store.db, rows, query, runs),
  hitsOf: (query: SearchQuery, id: string, most: number) => hitsOf(rows, query, id, most),
};

export type BrowseApi = typeof api;

expose(api);
