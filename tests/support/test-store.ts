import { randomUUID } from 'node:crypto';
import { DatabaseStore } from '../../src/storage/database-store.ts';
import { Database } from '../../src/storage/database.ts';

/** The app's own store, on an empty IndexedDB in memory. */
export function emptyStore() {
  return new DatabaseStore(new Database(randomUUID()));
}
