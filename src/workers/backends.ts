import gpuGlue from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import gpuBinary from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import cpuGlue from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import cpuBinary from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Env } from 'onnxruntime-common';
import type { Backend, BackendCandidate } from '../runtime/runtime.ts';

/** More threads than this spend longer waiting for each other than a passage takes. */
const MOST_THREADS = 8;

/** Points the runtime at our own copy of its files. Each thread runs the glue script alone. */
function configure(env: Env, glue: string, binary: string): number {
  const threads = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
  env.wasm.numThreads = threads;
  env.wasm.wasmPaths = {
    mjs: new URL(glue, location.href).href,
    wasm: new URL(binary, location.href).href,
  };
  return threads;
}

export async function loadWasm(): Promise<Backend> {
  const ort = await import('onnxruntime-web/wasm');
  return { name: 'wasm', threads: configure(ort.env, cpuGlue, cpuBinary), ort };
}

export async function loadWebGpu(): Promise<Backend> {
  const ort = await import('onnxruntime-web/webgpu');
  return { name: 'webgpu', threads: configure(ort.env, gpuGlue, gpuBinary), ort };
}

/** Fastest first. A software adapter is far slower than WASM, so it doesn't count as a GPU. */
export async function backendCandidates(): Promise<BackendCandidate[]> {
  const wasm: BackendCandidate = { name: 'wasm', load: loadWasm };
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter || adapter.info.isFallbackAdapter) return [wasm];
  return [{ name: 'webgpu', load: loadWebGpu }, wasm];
}
