import { Dexie, type Collection, type Table } from 'dexie';
import type { Suggestion } from '../corpus/span.ts';
import type { Category, PageLabels, PageSummary, ResultSet, SourceKind } from '../jobs/store.ts';
import type { TrainRequest } from '../jobs/train.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Decision } from '../review/decision.ts';

export interface SourceRow {
  readonly category: string;
  readonly kind: SourceKind;
  readonly id: string;
  /** The text as UTF-8, gzipped. */
  readonly gzip: ArrayBuffer;
}

/** One row a decision, so that two tabs on one page do not overwrite each other. */
export interface DecisionRow {
  readonly category: string;
  readonly id: string;
  /** The decision's `spanKey`. */
  readonly key: string;
  readonly decision: Decision;
}

/** A page that has been marked done. */
export interface FinishedRow {
  readonly category: string;
  readonly id: string;
  /** The category's attributes at the time. One that is added later is unreviewed here. */
  readonly attributes: readonly string[];
}

/** A model's or a result set's answer for one page, stored even when it is empty. */
export interface SuggestionRow {
  readonly category: string;
  readonly modelId: string;
  readonly id: string;
  readonly suggestions: readonly Suggestion[];
}

/** A training that has begun and not ended. It holds a folder's files, which a reload would lose. */
export interface TrainingRow {
  readonly category: string;
  readonly request: TrainRequest;
  /** By page id, as they were when it began. */
  readonly decisions: ReadonlyMap<string, Decision[]>;
  /** The finished pages' attributes, likewise. */
  readonly finished?: ReadonlyMap<string, readonly string[]>;
}

export interface DerivedRow {
  readonly category: string;
  readonly kind: string;
  readonly id: string;
  readonly value: unknown;
}

/** The tables. `id` is a page's id in every one that has a `category`. */
export class Database extends Dexie {
  declare categories: Table<Category, string>;
  declare vocabularies: Table<{ category: string; words: readonly string[] }, string>;
  declare pages: Table<PageSummary, [category: string, id: string]>;
  declare sources: Table<SourceRow, [category: string, kind: SourceKind, id: string]>;
  declare labels: Table<PageLabels, [category: string, id: string]>;
  declare decisions: Table<DecisionRow, [category: string, id: string, key: string]>;
  declare suggestions: Table<SuggestionRow, [category: string, modelId: string, id: string]>;
  declare models: Table<{ id: string; manifest: Manifest; file: Blob }, string>;
  declare currentModels: Table<{ category: string; modelId: string }, string>;
  declare trainings: Table<TrainingRow, string>;
  declare finished: Table<FinishedRow, [category: string, id: string]>;
  declare results: Table<ResultSet, [category: string, resultId: string]>;
  /** Where there is a row, this result set suggests in place of the current model. */
  declare shownResults: Table<{ category: string; resultId: string }, string>;
  /** What can be computed again from the other tables. Each kind's module knows its values. */
  declare derived: Table<DerivedRow, [category: string, kind: string, id: string]>;
  /** What waits for a later import, and belongs to no category. See `DatabaseShelf`. */
  declare shelf: Table<{ kind: string; id: string; value: unknown }, [kind: string, id: string]>;

  constructor(name = 'shinra-studio') {
    // A decision shown as saved must be on disk, not in the system's buffers.
    super(name, { chromeTransactionDurability: 'strict' });
    this.version(1).stores({
      categories: 'name',
      vocabularies: 'category',
      pages: '[category+id]',
      sources: '[category+kind+id]',
      labels: '[category+id]',
      decisions: '[category+id+key]',
      suggestions: '[category+modelId+id], [category+id]',
      models: 'id',
      currentModels: 'category',
      trainings: 'category',
    });
    this.version(2).stores({
      finished: '[category+id]',
      results: '[category+id]',
      shownResults: 'category',
      derived: '[category+kind+id]',
      shelf: '[kind+id]',
    });
  }
}

/** The rows whose key starts with `prefix`. An array sorts after every string. */
export function under<Row, Key>(table: Table<Row, Key>, ...prefix: string[]): Collection<Row, Key> {
  return table.where(':id').between(prefix, [...prefix, []]);
}
