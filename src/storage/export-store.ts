import type { Suggestion } from '../corpus/span.ts';
import type { PageLabels, PageSummary, SourceKind } from '../jobs/store.ts';
import { pageIds } from '../jobs/stored-corpus.ts';
import type { Decision } from '../review/decision.ts';
import { DatabaseStore } from './database-store.ts';
import { shownSources } from './shown-suggestions.ts';
import { readSuggesting, upToDateIds } from './suggesting.ts';

/**
 * The store as an export reads it: every page once. Few pages have labels or decisions, so it lists
 * a table's keys once and then asks only for rows that exist. Use it for one export.
 */
export class ExportStore extends DatabaseStore {
  private readonly pages = once(async (category) => {
    return new Map((await super.summaries(category)).map((page) => [page.id, page]));
  });
  private readonly labelled = once(async (category) => new Set(await this.labelledIds(category)));
  private readonly decided = once(async (category) => new Set(await this.decidedIds(category)));
  private readonly done = once(async (category) => new Set(await this.finishedIds(category)));
  /** By page id, whose suggestions it shows. */
  private readonly suggesters = once(async (category) => {
    const shown = new Map<string, string>();
    for (const source of (await shownSources(this.db, category)).toReversed()) {
      for (const id of await this.predictedIds(category, source)) shown.set(id, source);
    }
    return shown;
  });

  override async summaries(category: string): Promise<PageSummary[]> {
    return [...(await this.pages(category)).values()];
  }

  override async summary(category: string, id: string): Promise<PageSummary | undefined> {
    return (await this.pages(category)).get(id);
  }

  override async labels(category: string, id: string): Promise<PageLabels | undefined> {
    return (await this.labelled(category)).has(id) ? super.labels(category, id) : undefined;
  }

  override async decisions(category: string, id: string): Promise<Decision[]> {
    return (await this.decided(category)).has(id) ? super.decisions(category, id) : [];
  }

  override async finished(category: string, id: string): Promise<readonly string[] | undefined> {
    return (await this.done(category)).has(id) ? super.finished(category, id) : undefined;
  }

  override async shownSuggestions(
    category: string,
    id: string,
  ): Promise<readonly Suggestion[] | undefined> {
    const source = (await this.suggesters(category)).get(id);
    return source === undefined ? undefined : this.suggestions(category, source, id);
  }

  /** Unfinished targets whose suggestions were made before the latest learning. */
  async outdatedIds(category: string): Promise<string[]> {
    const suggesting = await readSuggesting(this, category);
    if (!suggesting || (await this.db.shownResults.get(category))) return [];
    const [fresh, shown, done] = await Promise.all([
      upToDateIds(this, suggesting),
      this.suggesters(category),
      this.done(category),
    ]);
    const targets = await pageIds(this, category, 'targets');
    return targets.filter((id) => shown.has(id) && !fresh.has(id) && !done.has(id));
  }

  /** A source as it is stored, which a zip can take without compressing it again. */
  async gzipOf(category: string, kind: SourceKind, id: string): Promise<ArrayBuffer | undefined> {
    return (await this.db.sources.get([category, kind, id]))?.gzip;
  }
}

function once<Value>(read: (category: string) => Promise<Value>): typeof read {
  const known = new Map<string, Promise<Value>>();
  return (category) => {
    if (!known.has(category)) known.set(category, read(category));
    return known.get(category)!;
  };
}
