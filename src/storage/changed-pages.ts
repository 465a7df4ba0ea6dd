import { cmp, type IntervalTree, type ObservabilitySet, type Table } from 'dexie';
import type { Database } from './database.ts';

/** Whether a write changed any of the tables, in this tab or another. */
export function changesAny(
  db: Database,
  parts: ObservabilitySet,
  tables: readonly string[],
): boolean {
  return 'all' in parts || tables.some((table) => partOf(db, table) in parts);
}

/** The pages whose text, labels, decisions or suggestions a write changed, in this tab or another. */
export function changedPages(
  db: Database,
  category: string,
  parts: ObservabilitySet,
  tables: readonly Table[] = [db.pages, db.labels, db.decisions, db.finished, db.suggestions],
): string[] | 'all' {
  if ('all' in parts) return 'all';
  const ids: string[] = [];
  for (const table of tables) {
    const idAt = (table.schema.primKey.keyPath as string[]).indexOf('id');
    for (const [from, to] of rangesOf(parts[partOf(db, table.name)])) {
      if (cmp(to, [category]) < 0 || cmp(from, [category, []]) > 0) continue;
      const isOnePage = typeof from[idAt] === 'string' && from[idAt] === to[idAt];
      if (!isOnePage) return 'all';
      ids.push(from[idAt]);
    }
  }
  return ids;
}

function partOf(db: Database, table: string): string {
  return `idb://${db.name}/${table}/`;
}

function* rangesOf(tree: IntervalTree | null | undefined): Generator<[string[], string[]]> {
  if (!tree || !('from' in tree)) return;
  yield [tree.from as string[], tree.to as string[]];
  yield* rangesOf(tree.l);
  yield* rangesOf(tree.r);
}
