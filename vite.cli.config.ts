import { defineConfig } from 'vite';

// Dependencies stay outside, so onnxruntime-node loads only when a command needs it.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node26',
    // One folder, so that any part finds the worker beside it.
    assetsDir: '',
    rolldownOptions: {
      input: { main: 'src/cli/main.ts', 'predict-worker': 'src/cli/predict/worker.ts' },
    },
  },
});
