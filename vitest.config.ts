import { defineConfig } from 'vitest/config';

// tests/real needs real data and pretrained models, and tests/install needs npm's registry. Once
// asked for, they fail where those are missing.
const suites = ['unit', 'fuzz', ...(process.env.SHINRA_DATA ? ['real', 'install'] : [])];

export default defineConfig({
  test: {
    include: suites.map((suite) => `tests/${suite}/**/*.test.ts`),
    testTimeout: 120_000,
    // Dexie looks for IndexedDB once, when it is first imported.
    setupFiles: ['fake-indexeddb/auto'],
  },
});
