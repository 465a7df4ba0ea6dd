import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// WASM threads need a cross-origin isolated page.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  plugins: [react()],
  build: { outDir: 'dist/app', target: 'es2023' },
  worker: { format: 'es' },
  server: { headers },
  preview: { headers },
});
