import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';

// WASM threads need a cross-origin isolated page.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  plugins: [react()],
  // This build of the runtime loads the WASM files that src/workers/backends.ts names.
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  build: { outDir: 'dist/app', target: 'es2023' },
  worker: { format: 'es' },
  server: { headers },
  preview: { headers },
});
