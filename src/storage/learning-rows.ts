/** What the learner and its queue keep among the `derived` rows. */
import type { Learnt } from '../jobs/learning/online-learner.ts';
import type { Database } from './database.ts';

export type QueueOrder = 'id' | 'learning';

export interface LearningSettings {
  readonly isOn: boolean;
  readonly order: QueueOrder;
}

/** Says that something has been learnt, without the weight of it. */
export interface LearnerSummary {
  /** Changes with every update. */
  readonly revision: string;
  readonly pages: number;
}

export interface LearnerState {
  readonly learnt?: Learnt;
  /** By page id, a digest of what was known of the page when it last taught the model. */
  readonly seen: ReadonlyMap<string, number>;
}

interface Rows<Value> {
  readonly kind: string;
  get(db: Database, category: string, id?: string): Promise<Value | undefined>;
  /** Writes nothing for a category that has been deleted meanwhile. */
  put(db: Database, category: string, value: Value | undefined, id?: string): Promise<void>;
}

const DEFAULT_SETTINGS: LearningSettings = { isOn: true, order: 'id' };

/** The `derived` rows of one kind: one for each category, or one for each `id`. */
export function rowOf<Value>(kind: string): Rows<Value> {
  return {
    kind,
    get: async (db, category, id = '') =>
      (await db.derived.get([category, kind, id]))?.value as Value | undefined,
    put: (db, category, value, id = '') =>
      db.transaction('rw', db.categories, db.derived, async () => {
        if (value === undefined) await db.derived.delete([category, kind, id]);
        else if (await db.categories.get(category))
          await db.derived.put({ category, kind, id, value });
      }),
  };
}

const settingsRow = rowOf<LearningSettings>('learning-settings');
/** The pages that the model would learn most from, the best first. */
export const rankedRow = rowOf<readonly string[]>('learning-queue');
/** These two are kept under the id of the model that learning started from, or '' for none. */
export const summaryRows = rowOf<LearnerSummary>('learner-summary');
export const stateRows = rowOf<LearnerState>('learner-state');

export async function learningSettings(db: Database, category: string): Promise<LearningSettings> {
  return (await settingsRow.get(db, category)) ?? DEFAULT_SETTINGS;
}

export function changeLearningSettings(
  db: Database,
  category: string,
  change: Partial<LearningSettings>,
): Promise<void> {
  return db.transaction('rw', db.categories, db.derived, async () =>
    settingsRow.put(db, category, { ...(await learningSettings(db, category)), ...change }),
  );
}
