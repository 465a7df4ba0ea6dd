import { UserError } from '../corpus/problem.ts';
import {
  elementCount,
  readFloats,
  readSafetensors,
  type StoredTensor,
} from '../formats/safetensors.ts';

export interface Tensor {
  readonly shape: readonly number[];
  readonly data: Float32Array;
}

/** Named tensors in a file, read on demand and given as fp32 whatever their stored precision. */
export interface Weights {
  readonly shapes: ReadonlyMap<string, readonly number[]>;
  read(name: string): Promise<Tensor>;
  /** Rows `start` to `end` of a matrix, so that an embedding table need never be held whole. */
  readRows(name: string, start: number, end: number): Promise<Float32Array>;
}

const SAFETENSORS = 'model.safetensors';
/** In order of preference. */
export const WEIGHT_FILES = [SAFETENSORS];

/** The weights among an encoder's files, under the names that they are stored with. */
export async function openWeights(files: ReadonlyMap<string, Blob>): Promise<Weights> {
  const safetensors = files.get(SAFETENSORS);
  if (safetensors) return weightsOf((await readSafetensors(safetensors)).tensors);
  throw missingWeights();
}

export function missingWeights(): UserError {
  return new UserError({
    en: `The encoder has no weights: ${WEIGHT_FILES.join(' or ')} is missing.`,
    ja: `エンコーダーの重み（${WEIGHT_FILES.join(' または ')}）がありません。`,
  });
}

export function weightsOf(tensors: ReadonlyMap<string, StoredTensor>): Weights {
  function stored(name: string): StoredTensor {
    const tensor = tensors.get(name);
    if (tensor) return tensor;
    throw new UserError({
      en: `The weights have no tensor named ${name}.`,
      ja: `重みに ${name} というテンソルがありません。`,
    });
  }
  return {
    shapes: new Map(Array.from(tensors, ([name, { shape }]) => [name, shape])),
    async read(name) {
      const tensor = stored(name);
      return { shape: tensor.shape, data: await readFloats(tensor) };
    },
    async readRows(name, start, end) {
      const tensor = stored(name);
      const [rows, ...row] = tensor.shape;
      if (!(start >= 0 && start <= end && end <= rows)) {
        throw new RangeError(`${name} has ${rows} rows, and not ${start} to ${end}.`);
      }
      return readFloats(tensor, start * elementCount(row), end * elementCount(row));
    },
  };
}
