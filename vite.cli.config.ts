import { defineConfig } from 'vite';

// One file. Dependencies stay outside it, so onnxruntime-node loads only when a command needs it.
export default defineConfig({
  publicDir: false,
  build: { ssr: 'src/cli/main.ts', outDir: 'dist/cli', target: 'node20' },
});
