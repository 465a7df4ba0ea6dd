import { Dexie, type Collection, type Table } from 'dexie';
import { UserError } from '../corpus/problem.ts';
import type { Suggestion } from '../corpus/span.ts';
import type { Category, PageLabels, PageSummary, ResultSet, SourceKind } from '../jobs/store.ts';
import type { TrainRequest } from '../jobs/training/train.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Decision } from '../review/decision.ts';

/** Goes up with the tables, with what their rows mean, and with the format of models. */
export const DATABASE_VERSION = 2;

const NEWER = {
  en: 'The work in this browser was saved by a newer release of Shinra Studio, and is left untouched. Update, or open the newer release at this address.',
  ja: 'このブラウザの作業内容は、新しい版の Shinra Studio で保存されています。内容には触れていません。更新するか、このアドレスで新しい版を開いてください。',
};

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

/** The tables. Beside a `category`, `id` is a page's, except in `results` and in some `derived` rows. */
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
  /** What belongs to no category: what waits for an import (`DatabaseShelf`), and the `BackupMark`. */
  declare shelf: Table<{ kind: string; id: string; value: unknown }, [kind: string, id: string]>;

  constructor(name = 'shinra-studio') {
    // A decision shown as saved must be on disk, not in the system's buffers.
    super(name, { chromeTransactionDurability: 'strict', indexedDB: refusingNewer(indexedDB) });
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
    this.version(DATABASE_VERSION).stores({
      finished: '[category+id]',
      results: '[category+id]',
      shownResults: 'category',
      derived: '[category+kind+id]',
      shelf: '[kind+id]',
    });
  }
}

/**
 * When a database is newer than it asked for, Dexie asks again with no version, and then adds the
 * tables that it misses. This refuses that second request.
 */
function refusingNewer(factory: IDBFactory): IDBFactory {
  return {
    open(name, version) {
      if (version === undefined) throw new UserError(NEWER);
      return factory.open(name, version);
    },
    cmp: (...keys) => factory.cmp(...keys),
    databases: () => factory.databases(),
    deleteDatabase: (name) => factory.deleteDatabase(name),
  };
}

/** Dexie wraps the cause in an AbortError when a transaction fails at its commit. */
export function isOutOfSpace(error: unknown): boolean {
  const { name, inner } = error as Error & { inner?: Error };
  return [name, inner?.name].includes('QuotaExceededError');
}

/** The rows whose key starts with `prefix`. An array sorts after every string. */
export function under<Row, Key>(table: Table<Row, Key>, ...prefix: string[]): Collection<Row, Key> {
  return table.where(':id').between(prefix, [...prefix, []]);
}
