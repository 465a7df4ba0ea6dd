import type { BlobCache } from '../runtime/blob-cache.ts';

const NAME_BASE = 'shinra-studio/';
/** Cache Storage wants addresses for keys. Nothing is ever fetched from this one. */
const KEY_BASE = 'https://cache.invalid/?key=';

/** Each folder of keys is a cache of its own, since a cache of many thousands cannot be listed. */
const nameOf = (key: string): string => NAME_BASE + key.slice(0, key.lastIndexOf('/') + 1);
const addressOf = (key: string): string => KEY_BASE + encodeURIComponent(key);

/** Cache Storage streams to disk, shows an entry only once it is whole, and gives lazy blobs. */
export const browserCache: BlobCache = {
  async get(key) {
    const response = await caches.match(addressOf(key), { cacheName: nameOf(key) });
    return response?.blob();
  },

  async put(key, value) {
    await (await caches.open(nameOf(key))).put(addressOf(key), new Response(value));
  },

  async clear(folder) {
    const doomed = (await caches.keys()).filter((name) => name.startsWith(NAME_BASE + folder));
    await Promise.all(doomed.map((name) => caches.delete(name)));
  },
};
