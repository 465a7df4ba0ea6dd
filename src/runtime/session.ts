import type { InferenceSession, Tensor } from 'onnxruntime-common';
import type { Backend } from './runtime.ts';

export type DeviceTensor = Tensor;
export type Feeds = Readonly<Record<string, DeviceTensor>>;

const PROVIDERS = { webgpu: 'webgpu', wasm: 'wasm', native: 'cpu' } as const;

/** A graph that is ready to run. On WebGPU its outputs stay on the device until they are taken. */
export class Session {
  private readonly session: InferenceSession;

  private constructor(session: InferenceSession) {
    this.session = session;
  }

  static async create(backend: Backend, graph: Uint8Array): Promise<Session> {
    const session = await backend.ort.InferenceSession.create(graph, {
      executionProviders: [backend.provider ?? PROVIDERS[backend.name]],
      logSeverityLevel: 3,
      ...(backend.name === 'webgpu' && { preferredOutputLocation: 'gpu-buffer' }),
      ...(backend.name === 'native' && {
        intraOpNumThreads: backend.threads,
        // Each session has its own threads, which would spin on the cores that the next one needs.
        extra: { session: { force_spinning_stop: '1' } },
      }),
    });
    return new Session(session);
  }

  get inputNames(): readonly string[] {
    return this.session.inputNames;
  }

  /** Feeds that the graph does not use are ignored. */
  run(feeds: Feeds): Promise<Feeds> {
    return this.session.run(Object.fromEntries(this.inputNames.map((name) => [name, feeds[name]])));
  }

  release(): Promise<void> {
    return this.session.release();
  }
}

export function floats(
  backend: Backend,
  data: Float32Array,
  shape: readonly number[],
): DeviceTensor {
  return new backend.ort.Tensor('float32', data, shape);
}

/** Brings a tensor's values from the device and frees it there. */
export async function take(tensor: DeviceTensor): Promise<Float32Array> {
  return (await tensor.getData(true)) as Float32Array;
}

/** A closed port drops whatever is transferred to it. */
const { port1: drain } = new MessageChannel();
drain.close();

/**
 * Returns an array's memory now. Training makes gigabytes of short-lived arrays a second, and leaving
 * them to the garbage collector would cost half of its time.
 */
export function free(values: Float32Array): void {
  drain.postMessage(null, [values.buffer]);
}

/** Frees a graph's output, wherever it is. */
export function discard(tensor: DeviceTensor): void {
  if (tensor.location === 'cpu') free(tensor.data as Float32Array);
  tensor.dispose();
}
