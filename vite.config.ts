import react from '@vitejs/plugin-react';
import { readFileSync } from 'node:fs';
import { defaultClientConditions, defineConfig, type Plugin } from 'vite';
import { notices } from './scripts/notices.ts';
import { staticSite } from './src/site/plugin.ts';
import { ISOLATION } from './src/site/policy.ts';
import { DICTIONARY } from './src/tokenize/dictionary-files.ts';

/** Serves MeCab's dictionary. Its files end in `.bin`, since some servers would unpack a `.gz`. */
function dictionary(): Plugin {
  const folder = new URL(
    `node_modules/${DICTIONARY.package}/${DICTIONARY.folder}/`,
    import.meta.url,
  );
  const files = DICTIONARY.files.map((name) => ({
    fileName: `dictionary/${name}.bin`,
    read: () => readFileSync(new URL(name, folder)),
  }));
  return {
    name: 'dictionary',
    configureServer({ middlewares }) {
      for (const { fileName, read } of files) {
        middlewares.use(`/${fileName}`, (_, response) => response.end(read()));
      }
    },
    generateBundle() {
      for (const { fileName, read } of files) {
        this.emitFile({ type: 'asset', fileName, source: read() });
      }
    },
  };
}

/**
 * A worker's address may have a query, so a lazy chunk that imported from the worker's entry would
 * run it a second time, with its own copy of every class.
 */
const APART_FROM_ENTRY = {
  name: 'initial',
  tags: ['$initial' as const],
  test: (id: string) => !/src.workers.*worker\.ts$/.test(id),
};

export default defineConfig({
  base: './',
  plugins: [react(), staticSite(), dictionary(), notices('page')],
  // This build of the runtime loads the WASM files that src/workers/backends.ts names.
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  // The policy allows no `data:` address.
  build: { outDir: 'dist/app', target: 'es2023', assetsInlineLimit: 0 },
  worker: {
    format: 'es',
    plugins: () => [notices('worker')],
    rolldownOptions: { output: { codeSplitting: { groups: [APART_FROM_ENTRY] } } },
  },
  // Found only once a worker has started, its dependencies would reload the page and end its job.
  optimizeDeps: { entries: ['index.html', 'src/workers/**/*worker.ts'] },
  // Not the port of `serve`, whose service worker and database would be in the way.
  server: { port: 5174, headers: ISOLATION },
});
