import type { InferenceSessionFactory, TensorConstructor } from 'onnxruntime-common';

export type BackendName = 'webgpu' | 'wasm' | 'native';
/** What onnxruntime-node can use besides the CPU, depending on the system and how it was installed. */
export const GPU_PROVIDERS = ['cuda', 'dml', 'coreml', 'webgpu'] as const;
export type Precision = 'fp32' | 'fp16' | 'int8';

/** One way to run a graph. The host supplies it, so nothing below `workers/` imports a runtime. */
export interface Backend {
  readonly name: BackendName;
  /** Present when the native runtime is to use a GPU. */
  readonly provider?: (typeof GPU_PROVIDERS)[number];
  /** The CPU threads that a graph runs on. */
  readonly threads: number;
  /** The namespace of `onnxruntime-web` or `onnxruntime-node`, ready to create sessions. */
  readonly ort: { InferenceSession: InferenceSessionFactory; Tensor: TensorConstructor };
}

/** A backend that has passed the known-answer check at this precision. */
export interface Runtime extends Backend {
  readonly precision: Precision;
}

/** A backend that is loaded only if the ones before it fail. */
export interface BackendCandidate {
  readonly name: BackendName;
  load(): Promise<Backend>;
}

export function isOnGpu({ name, provider }: Backend): boolean {
  return name === 'webgpu' || provider !== undefined;
}
