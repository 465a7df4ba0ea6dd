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

export const SAFETENSORS = 'model.safetensors';
const PYTORCH = 'pytorch_model.bin';
export const WEIGHT_FILES = [SAFETENSORS, PYTORCH];
const LFS_POINTER = 'version https://git-lfs';

/** The name of the file that holds an encoder's weights. */
export function weightFileAmong(files: ReadonlyMap<string, unknown>): string {
  const name = WEIGHT_FILES.find((candidate) => files.has(candidate));
  if (name) return name;
  throw new UserError({
    en: `The encoder has no weights: it needs ${SAFETENSORS} or ${PYTORCH}.`,
    ja: `エンコーダーの重みがありません。${SAFETENSORS} または ${PYTORCH} が必要です。`,
  });
}

/** The weights among an encoder's files, under the names that they are stored with. */
export async function openWeights(files: ReadonlyMap<string, Blob>): Promise<Weights> {
  const name = weightFileAmong(files);
  return weightsOf(await readTensors(name, files.get(name)!));
}

/** The tensors of a safetensors or `torch.save` file, which its first bytes tell apart. */
export async function readTensors(
  name: string,
  file: Blob,
): Promise<ReadonlyMap<string, StoredTensor>> {
  try {
    await refuseLfsPointer(file);
    if (name.endsWith('.safetensors') || (await file.slice(8, 9).text()) === '{') {
      return (await readSafetensors(file)).tensors;
    }
    return await (await import('../formats/torch.ts')).readTorch(file);
  } catch (cause) {
    if (!(cause instanceof UserError)) throw cause;
    const { en, ja } = cause.text;
    throw new UserError({ en: `${name}: ${en}`, ja: `${name}: ${ja}` }, { cause });
  }
}

export async function refuseLfsPointer(file: Blob): Promise<void> {
  if ((await file.slice(0, LFS_POINTER.length).text()) === LFS_POINTER) {
    throw new UserError({
      en: 'The file is only a Git LFS pointer. Run "git lfs pull" in its folder.',
      ja: 'このファイルは Git LFS のポインターです。そのフォルダーで「git lfs pull」を実行してください。',
    });
  }
}

export function missingTensor(name: string): UserError {
  return new UserError({
    en: `The weights have no tensor named ${name}.`,
    ja: `重みに ${name} というテンソルがありません。`,
  });
}

export function weightsOf(tensors: ReadonlyMap<string, StoredTensor>): Weights {
  function stored(name: string): StoredTensor {
    const tensor = tensors.get(name);
    if (tensor) return tensor;
    throw missingTensor(name);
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
