import type { Suggestion } from '../corpus/span.ts';
import { readText, type InputFile } from '../formats/input-file.ts';
import type {
  Category,
  PageLabels,
  PageSummary,
  PageWrite,
  SourceKind,
  SourceTexts,
  Store,
} from '../jobs/store.ts';
import { Spool } from './spool.ts';

interface Entry {
  /** A number is a place in the spool. */
  files: { [Kind in SourceKind]?: InputFile | number };
  /** By result set. */
  results?: Map<string, readonly Suggestion[]>;
  summary?: PageSummary;
  labels?: PageLabels;
}

/**
 * The terminal's store, filled by one import. Page text stays in the user's files, or else in a
 * spool, and is read again when needed, so memory holds only names and labels. Nobody reviews here.
 */
export class FileStore implements Store {
  private readonly spool = new Spool();
  private readonly known = new Map<string, Category>();
  private readonly vocabularies = new Map<string, readonly string[]>();
  private readonly pages = new Map<string, Map<string, Entry>>();

  async categories(): Promise<Category[]> {
    return [...this.known.values()];
  }

  async category(name: string): Promise<Category | undefined> {
    return this.known.get(name);
  }

  async putCategory(category: Category): Promise<void> {
    this.known.set(category.name, category);
  }

  async vocabulary(category: string): Promise<readonly string[] | undefined> {
    return this.vocabularies.get(category);
  }

  async putVocabulary(category: string, words: readonly string[]): Promise<void> {
    this.vocabularies.set(category, words);
  }

  async summaries(category: string): Promise<PageSummary[]> {
    return [...this.entries(category).values()].flatMap(({ summary }) => summary ?? []);
  }

  async summary(category: string, id: string): Promise<PageSummary | undefined> {
    return this.entries(category).get(id)?.summary;
  }

  async sources(category: string, id: string): Promise<SourceTexts> {
    const files = Object.entries(this.entries(category).get(id)?.files ?? {});
    const read = async (file: InputFile | number): Promise<string> =>
      typeof file === 'number' ? this.spool.read(file).toString() : readText(file);
    return Object.fromEntries(
      await Promise.all(files.map(async ([kind, file]) => [kind, await read(file)])),
    );
  }

  async idsWithSource(category: string, kind: SourceKind): Promise<string[]> {
    return [...this.entries(category)].filter(([, { files }]) => kind in files).map(([id]) => id);
  }

  async labels(category: string, id: string): Promise<PageLabels | undefined> {
    return this.entries(category).get(id)?.labels;
  }

  async labelledIds(category: string): Promise<string[]> {
    return [...this.entries(category)].filter(([, { labels }]) => labels).map(([id]) => id);
  }

  async writePages(writes: readonly PageWrite[]): Promise<void> {
    for (const { category, id, sources, summary, labels, results = [] } of writes) {
      const entry = this.entries(category).get(id) ?? { files: {} };
      for (const { kind, file, text } of sources) entry.files[kind] = file ?? this.spool.add(text);
      for (const { set, suggestions } of results)
        (entry.results ??= new Map()).set(set.id, suggestions);
      // A title is a slice of its page's text, which it would keep in memory; a clone does not.
      if (summary) entry.summary = structuredClone(summary);
      if (labels) entry.labels = labels;
      this.entries(category).set(id, entry);
    }
  }

  async decisions(): Promise<[]> {
    return [];
  }

  async decidedIds(): Promise<[]> {
    return [];
  }

  async finished(): Promise<undefined> {
    return undefined;
  }

  async finishedIds(): Promise<[]> {
    return [];
  }

  /** Those of the last result file that has the page. */
  async shownSuggestions(category: string, id: string): Promise<readonly Suggestion[] | undefined> {
    return [...(this.entries(category).get(id)?.results?.values() ?? [])].at(-1);
  }

  async suggestions(
    category: string,
    set: string,
    id: string,
  ): Promise<readonly Suggestion[] | undefined> {
    return this.entries(category).get(id)?.results?.get(set);
  }

  private entries(category: string): Map<string, Entry> {
    if (!this.pages.has(category)) this.pages.set(category, new Map());
    return this.pages.get(category)!;
  }
}
