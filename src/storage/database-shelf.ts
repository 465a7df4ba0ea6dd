import type { Definition, TargetList } from '../formats/ene.ts';
import { SOURCE_KINDS, UNSORTED, type Shelf, type WaitingResult } from '../jobs/store.ts';
import { replaceArticles } from './articles.ts';
import { under, type Database } from './database.ts';

export class DatabaseShelf implements Shelf {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async definitions(): Promise<readonly Definition[]> {
    return ((await this.db.shelf.get(['definitions', '']))?.value ?? []) as Definition[];
  }

  async putDefinitions(value: readonly Definition[]): Promise<void> {
    await this.db.shelf.put({ kind: 'definitions', id: '', value });
  }

  async targets(): Promise<TargetList | undefined> {
    return (await this.db.shelf.get(['targets', '']))?.value as TargetList | undefined;
  }

  async putTargets(value: TargetList): Promise<void> {
    await this.db.shelf.put({ kind: 'targets', id: '', value });
  }

  async awaitedIds(): Promise<string[]> {
    return (await under(this.db.shelf, 'results').primaryKeys()).map((key) => key[1]);
  }

  async waitingResults(ids: readonly string[]): Promise<WaitingResult[][]> {
    const rows = await this.db.shelf.bulkGet(ids.map((id) => ['results', id]));
    return rows.map((row) => (row?.value ?? []) as WaitingResult[]);
  }

  putWaitingResults(results: ReadonlyMap<string, readonly WaitingResult[]>): Promise<void> {
    const { shelf } = this.db;
    const rows = [...results].map(([id, value]) => ({ kind: 'results', id, value }));
    return this.db.transaction('rw', shelf, async () => {
      await shelf.bulkDelete(rows.map(({ kind, id }) => [kind, id]));
      await shelf.bulkPut(rows.filter(({ value }) => value.length > 0));
    });
  }

  forgetPages(category: string, ids: readonly string[]): Promise<void> {
    const { db } = this;
    return db.transaction('rw', db.tables, async () => {
      const keys = ids.map((id): [string, string] => [category, id]);
      await Promise.all([
        db.pages.bulkDelete(keys),
        ...SOURCE_KINDS.map((kind) => db.sources.bulkDelete(ids.map((id) => [category, kind, id]))),
        ...keys.map((key) => db.suggestions.where('[category+id]').equals(key).delete()),
        replaceArticles(
          db,
          ids.map((id) => ({ category, id })),
        ),
      ]);
      if (category !== UNSORTED || (await under(db.sources, UNSORTED).count()) > 0) return;
      for (const table of [db.categories, db.vocabularies, db.currentModels, db.shownResults]) {
        await table.delete(UNSORTED);
      }
      await under(db.results, UNSORTED).delete();
      await under(db.derived, UNSORTED).delete();
    });
  }
}
