import { gunzipSync } from 'fflate';
import { append } from '../corpus/lists.ts';
import type { Suggestion } from '../corpus/span.ts';
import { joinChunks, type Chunk } from '../formats/input-file.ts';
import {
  SOURCE_KINDS,
  type Category,
  type PageLabels,
  type PageSummary,
  type PageWrite,
  type ResultSet,
  type SourceKind,
  type SourceTexts,
  type Store,
} from '../jobs/store.ts';
import type { Model } from '../model/model-file.ts';
import type { Decision } from '../review/decision.ts';
import { replaceArticles } from './articles.ts';
import { DatabaseShelf } from './database-shelf.ts';
import { Database, under } from './database.ts';
import { shownSuggestions } from './shown-suggestions.ts';

/** Sets the decision on one span, by its `spanKey`, or withdraws it. */
export interface DecisionChange {
  readonly key: string;
  readonly decision: Decision | undefined;
}

/** The app's store. Every read can be watched with Dexie's live queries. */
export class DatabaseStore implements Store {
  readonly db: Database;
  readonly shelf: DatabaseShelf;

  constructor(db = new Database()) {
    this.db = db;
    this.shelf = new DatabaseShelf(db);
  }

  categories(): Promise<Category[]> {
    return this.db.categories.toArray();
  }

  category(name: string): Promise<Category | undefined> {
    return this.db.categories.get(name);
  }

  async putCategory(category: Category): Promise<void> {
    await this.db.categories.put(category);
  }

  async vocabulary(category: string): Promise<readonly string[] | undefined> {
    return (await this.db.vocabularies.get(category))?.words;
  }

  async putVocabulary(category: string, words: readonly string[]): Promise<void> {
    await this.db.vocabularies.put({ category, words });
  }

  summaries(category: string): Promise<PageSummary[]> {
    return under(this.db.pages, category).toArray();
  }

  /** Without the cost of reading their summaries. */
  async listedIds(category: string): Promise<string[]> {
    return (await under(this.db.pages, category).primaryKeys()).map((key) => key[1]);
  }

  summary(category: string, id: string): Promise<PageSummary | undefined> {
    return this.db.pages.get([category, id]);
  }

  async sources(
    category: string,
    id: string,
    wanted: readonly SourceKind[] = SOURCE_KINDS,
  ): Promise<SourceTexts> {
    const rows = await this.db.sources.bulkGet(wanted.map((kind) => [category, kind, id]));
    return Object.fromEntries(
      rows.flatMap((row) => (row ? [[row.kind, decompress(row.gzip)]] : [])),
    );
  }

  async idsWithSource(category: string, kind: SourceKind): Promise<string[]> {
    return (await under(this.db.sources, category, kind).primaryKeys()).map((key) => key[2]);
  }

  labels(category: string, id: string): Promise<PageLabels | undefined> {
    return this.db.labels.get([category, id]);
  }

  async labelledIds(category: string): Promise<string[]> {
    return (await under(this.db.labels, category).primaryKeys()).map((key) => key[1]);
  }

  async writePages(writes: readonly PageWrite[]): Promise<void> {
    // A transaction ends as soon as it waits for anything but the database, so compress first.
    const rows = await Promise.all(
      writes.flatMap(({ category, id, sources }) =>
        sources.map(async ({ kind, text }) => ({ category, kind, id, gzip: await compress(text) })),
      ),
    );
    const { db } = this;
    const { pages, sources, labels, suggestions, derived } = db;
    const results = writes.flatMap(({ id, results = [] }) =>
      results.map((one) => ({ id, ...one })),
    );
    // Other tables only when needed: whoever reads them would wait for this transaction.
    const tables = [
      ...[pages, sources, labels, suggestions, derived],
      ...(results.length > 0 ? [db.results, db.shownResults, db.currentModels] : []),
    ];
    await db.transaction('rw', tables, async () => {
      await Promise.all([
        sources.bulkPut(rows),
        pages.bulkPut(writes.flatMap(({ summary }) => summary ?? [])),
        labels.bulkPut(writes.flatMap((write) => write.labels ?? [])),
        replaceArticles(
          db,
          writes.filter(({ summary, isNew, article }) => article ?? (summary && !isNew)),
        ),
      ]);
      for (const { category, id, textChanged } of writes) {
        if (textChanged) await suggestions.where({ category, id }).delete();
      }
      for (const set of new Set(results.map((result) => result.set))) await this.addResultSet(set);
      await suggestions.bulkPut(
        results.map(({ id, set, suggestions }) => {
          return { category: set.category, modelId: set.id, id, suggestions };
        }),
      );
    });
  }

  /** A new set goes on show if the category has no model to suggest for it. */
  private async addResultSet(set: ResultSet): Promise<void> {
    const { results, shownResults, currentModels } = this.db;
    const { category, id } = set;
    if (await results.get([category, id])) return;
    await results.put(set);
    if (!(await currentModels.get(category))) await shownResults.put({ category, resultId: id });
  }

  async decisions(category: string, id: string): Promise<Decision[]> {
    return (await under(this.db.decisions, category, id).toArray()).map((row) => row.decision);
  }

  async decidedIds(category: string): Promise<string[]> {
    const keys = await under(this.db.decisions, category).primaryKeys();
    return [...new Set(keys.map((key) => key[1]))];
  }

  async decisionsByPage(category: string): Promise<Map<string, Decision[]>> {
    const pages = new Map<string, Decision[]>();
    for (const { id, decision } of await under(this.db.decisions, category).toArray()) {
      append(pages, id, decision);
    }
    return pages;
  }

  /** Applies the changes in order, all or nothing. */
  writeDecisions(category: string, id: string, changes: readonly DecisionChange[]): Promise<void> {
    const { decisions } = this.db;
    return this.db.transaction('rw', decisions, async () => {
      for (const { key, decision } of changes) {
        if (decision) await decisions.put({ category, id, key, decision });
        else await decisions.delete([category, id, key]);
      }
    });
  }

  async finished(category: string, id: string): Promise<readonly string[] | undefined> {
    return (await this.db.finished.get([category, id]))?.attributes;
  }

  async finishedIds(category: string): Promise<string[]> {
    return (await under(this.db.finished, category).primaryKeys()).map((key) => key[1]);
  }

  shownSuggestions(category: string, id: string): Promise<readonly Suggestion[] | undefined> {
    return shownSuggestions(this.db, category, id);
  }

  async suggestions(
    category: string,
    modelId: string,
    id: string,
  ): Promise<readonly Suggestion[] | undefined> {
    return (await this.db.suggestions.get([category, modelId, id]))?.suggestions;
  }

  async putSuggestions(
    category: string,
    modelId: string,
    id: string,
    suggestions: readonly Suggestion[],
  ): Promise<void> {
    await this.db.suggestions.put({ category, modelId, id, suggestions });
  }

  /** The pages that a resumed prediction can skip. */
  async predictedIds(category: string, modelId: string): Promise<string[]> {
    return (await under(this.db.suggestions, category, modelId).primaryKeys()).map((key) => key[2]);
  }

  /** Keeps a model, and makes it the one that suggests for the category. */
  putCurrentModel(category: string, { manifest, file }: Model): Promise<void> {
    const { models, currentModels, shownResults } = this.db;
    return this.db.transaction('rw', models, currentModels, shownResults, async () => {
      await models.put({ id: manifest.id, manifest, file });
      await this.chooseModel(category, manifest.id);
    });
  }

  chooseModel(category: string, modelId: string): Promise<void> {
    const { currentModels, shownResults } = this.db;
    return this.db.transaction('rw', currentModels, shownResults, async () => {
      await currentModels.put({ category, modelId });
      await shownResults.delete(category);
    });
  }

  async currentModel(category: string): Promise<Model | undefined> {
    const current = await this.db.currentModels.get(category);
    return current && this.db.models.get(current.modelId);
  }

  /** The newest first. */
  async models(category: string): Promise<Model[]> {
    const time = ({ manifest }: Model): number => new Date(manifest.createdAt).getTime();
    return (await this.db.models.toArray())
      .filter(({ manifest }) => manifest.category === category)
      .sort((a, b) => time(b) - time(a));
  }

  /** Its suggestions go with it. If it was current, the newest that is left takes over. */
  deleteModel(category: string, modelId: string): Promise<void> {
    const { models, currentModels, suggestions } = this.db;
    return this.db.transaction('rw', models, currentModels, suggestions, async () => {
      await models.delete(modelId);
      await under(suggestions, category, modelId).delete();
      if ((await currentModels.get(category))?.modelId !== modelId) return;
      const heir = (await this.models(category)).at(0);
      if (heir) await currentModels.put({ category, modelId: heir.manifest.id });
      else await currentModels.delete(category);
    });
  }

  deleteCategory(category: string): Promise<void> {
    const { db } = this;
    return db.transaction('rw', db.tables, async () => {
      await db.models.filter(({ manifest }) => manifest.category === category).delete();
      // Every other table's key is the category, or starts with it.
      for (const table of db.tables.filter(
        ({ name }) => ![db.models.name, db.shelf.name].includes(name),
      )) {
        await (table.schema.primKey.compound
          ? under(table, category).delete()
          : table.delete(category));
      }
    });
  }
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

/** The stream is fed directly: a `Blob` would take each page through another process. */
async function compress(text: string): Promise<ArrayBuffer> {
  const { readable, writable } = new CompressionStream('gzip');
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  const chunks: Chunk[] = [];
  const read = async (): Promise<void> => {
    for (let next; !(next = await reader.read()).done;) chunks.push(next.value);
  };
  await Promise.all([writer.write(encoder.encode(text)), writer.close(), read()]);
  return joinChunks(chunks).buffer;
}

/** Setting up a `DecompressionStream` takes longer than inflating a page. */
function decompress(gzip: ArrayBuffer): string {
  return decoder.decode(gunzipSync(new Uint8Array(gzip)));
}
