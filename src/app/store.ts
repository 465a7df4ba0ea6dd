import { DatabaseStore } from '../storage/database-store.ts';

export const store = new DatabaseStore();

/** Asks the browser not to clear our data when the disk fills. It may decline. */
export function keepStorage(): void {
  void navigator.storage.persist();
}
