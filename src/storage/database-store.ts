import type { Suggestion } from '../corpus/span.ts';
import {
  SOURCE_KINDS,
  UNSORTED,
  type Category,
  type PageLabels,
  type PageSummary,
  type PageWrite,
  type SourceKind,
  type SourceTexts,
  type Store,
} from '../jobs/store.ts';
import type { Model } from '../model/model-file.ts';
import type { Decision } from '../review/decision.ts';
import { Database, under } from './database.ts';
import { shownSuggestions } from './shown-suggestions.ts';

/** Sets the decision on one span, by its `spanKey`, or withdraws it. */
export interface DecisionChange {
  readonly key: string;
  readonly decision: Decision | undefined;
}

/** The app's store. Every read but `sources` can be watched with Dexie's live queries. */
export class DatabaseStore implements Store {
  readonly db: Database;

  constructor(db = new Database()) {
    this.db = db;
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

  summary(category: string, id: string): Promise<PageSummary | undefined> {
    return this.db.pages.get([category, id]);
  }

  async sources(category: string, id: string): Promise<SourceTexts> {
    const found = await this.db.sources.bulkGet(SOURCE_KINDS.map((kind) => [category, kind, id]));
    const rows = found.filter((row) => row !== undefined);
    return Object.fromEntries(
      await Promise.all(rows.map(async ({ kind, gzip }) => [kind, await decompress(gzip)])),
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
    const { pages, sources, labels, suggestions } = this.db;
    await this.db.transaction('rw', [pages, sources, labels, suggestions], async () => {
      await sources.bulkPut(rows);
      await pages.bulkPut(writes.flatMap(({ summary }) => summary ?? []));
      await labels.bulkPut(writes.flatMap((write) => write.labels ?? []));
      for (const { category, id, textChanged } of writes) {
        if (textChanged) await suggestions.where({ category, id }).delete();
      }
    });
  }

  forgetUnsorted(ids: readonly string[]): Promise<void> {
    const { db } = this;
    return db.transaction('rw', db.tables, async () => {
      for (const id of ids) {
        await db.pages.delete([UNSORTED, id]);
        await db.sources.bulkDelete(SOURCE_KINDS.map((kind) => [UNSORTED, kind, id]));
        await db.suggestions.where({ category: UNSORTED, id }).delete();
      }
      if ((await under(db.sources, UNSORTED).count()) > 0) return;
      for (const table of [db.categories, db.vocabularies, db.currentModels]) {
        await table.delete(UNSORTED);
      }
    });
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
      if (!pages.has(id)) pages.set(id, []);
      pages.get(id)!.push(decision);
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
      for (const table of db.tables.filter(({ name }) => name !== db.models.name)) {
        await (table.schema.primKey.compound
          ? under(table, category).delete()
          : table.delete(category));
      }
    });
  }
}

function compress(text: string): Promise<ArrayBuffer> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'));
  return new Response(stream).arrayBuffer();
}

function decompress(gzip: ArrayBuffer): Promise<string> {
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream).text();
}
