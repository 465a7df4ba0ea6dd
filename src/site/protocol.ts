export const SERVICE_WORKER = 'service-worker.js';

/**
 * What a page asks of the service worker, which answers whether it did so. `keep` fetches whatever
 * is not yet kept for offline use. `take-over` puts a waiting version in charge.
 */
export type Order = 'keep' | 'take-over';
