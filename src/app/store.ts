import { create } from 'zustand';
import { messageOf, type Message } from '../corpus/problem.ts';
import { DatabaseStore } from '../storage/database-store.ts';

export const store = new DatabaseStore();

const UPGRADED = {
  en: 'Another tab has opened a newer release of Shinra Studio. Your saved work is there. Reload to go on in this tab.',
  ja: 'ほかのタブで新しい版の Shinra Studio が開かれました。保存済みの作業内容はそちらに引き継がれています。このタブで続けるには、再読み込みしてください。',
};

/** Why this tab cannot use the database, if it cannot. */
export const useStore = create<{ refusal?: Message }>(() => ({}));

/** Gives whether it opened. */
export function openStore(): Promise<boolean> {
  // Dexie has closed the connection by then, so that the other tab can go on.
  store.db.on('versionchange', ({ newVersion }) => {
    if (newVersion !== null) useStore.setState({ refusal: UPGRADED });
  });
  return store.db.open().then(
    () => true,
    (error) => (useStore.setState({ refusal: messageOf(error) }), false),
  );
}

/** Asks the browser not to clear our data when the disk fills. It may decline. */
export function keepStorage(): void {
  void navigator.storage.persist();
}
