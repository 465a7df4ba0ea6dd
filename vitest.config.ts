import { defineConfig } from 'vitest/config';

// tests/real needs real data and pretrained models. Once asked for, it fails where they are missing.
const suites = process.env.SHINRA_DATA ? ['unit', 'real'] : ['unit'];

export default defineConfig({
  test: {
    include: suites.map((suite) => `tests/${suite}/**/*.test.ts`),
    testTimeout: 120_000,
    // Dexie looks for IndexedDB once, when it is first imported.
    setupFiles: ['fake-indexeddb/auto'],
  },
});
