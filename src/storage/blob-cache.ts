import type { BlobCache } from '../runtime/blob-cache.ts';

/** Cache Storage wants addresses for keys. Nothing is ever fetched from this one. */
const KEY_BASE = 'https://cache.invalid/?key=';

const open = (): Promise<Cache> => caches.open('shinra-studio');
const addressOf = (key: string): string => KEY_BASE + encodeURIComponent(key);

/** Cache Storage streams to disk, shows an entry only once it is whole, and gives lazy blobs. */
export const browserCache: BlobCache = {
  async get(key) {
    const response = await (await open()).match(addressOf(key));
    return response?.blob();
  },

  async put(key, value) {
    await (await open()).put(addressOf(key), new Response(value));
  },

  async clear(prefix) {
    const cache = await open();
    const doomed = (await cache.keys()).filter(({ url }) => url.startsWith(addressOf(prefix)));
    await Promise.all(doomed.map((request) => cache.delete(request)));
  },
};
