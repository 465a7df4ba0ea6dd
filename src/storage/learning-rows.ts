/** What the learner and its queue keep among the `derived` rows. */
import type { Database } from './database.ts';

export type QueueOrder = 'id' | 'learning';

export interface LearningSettings {
  readonly isOn: boolean;
  readonly order: QueueOrder;
}

const DEFAULT_SETTINGS: LearningSettings = { isOn: true, order: 'id' };

/** One row of a kind for each category. */
export function rowOf<Value>(kind: string): {
  get(db: Database, category: string): Promise<Value | undefined>;
  put(db: Database, category: string, value: Value): Promise<unknown>;
  delete(db: Database, category: string): Promise<void>;
} {
  return {
    get: async (db, category) => (await db.derived.get([category, kind, '']))?.value as Value,
    put: (db, category, value) => db.derived.put({ category, kind, id: '', value }),
    delete: (db, category) => db.derived.delete([category, kind, '']),
  };
}

const settingsRow = rowOf<LearningSettings>('learning-settings');
/** The pages that the model would learn most from, the best first. */
export const rankedRow = rowOf<readonly string[]>('learning-queue');

export async function learningSettings(db: Database, category: string): Promise<LearningSettings> {
  return (await settingsRow.get(db, category)) ?? DEFAULT_SETTINGS;
}

export function changeLearningSettings(
  db: Database,
  category: string,
  change: Partial<LearningSettings>,
): Promise<unknown> {
  return db.transaction('rw', db.derived, async () =>
    settingsRow.put(db, category, { ...(await learningSettings(db, category)), ...change }),
  );
}
