import * as v from 'valibot';
import { UserError } from '../corpus/problem.ts';

/** Bytes an element, for every type that a BERT's file may hold. */
export const ELEMENT_BYTES = {
  F64: 8,
  F32: 4,
  F16: 2,
  BF16: 2,
  I64: 8,
  I32: 4,
  I16: 2,
  I8: 1,
  U8: 1,
  BOOL: 1,
} as const;
export type ElementType = keyof typeof ELEMENT_BYTES;

/** A tensor that has not been read yet: little-endian elements. */
export interface StoredTensor {
  readonly type: ElementType;
  readonly shape: readonly number[];
  readonly bytes: Blob;
  /** The elements from one index to the next on each axis. Absent when they lie row by row. */
  readonly strides?: readonly number[];
}

export interface Safetensors {
  readonly metadata: Readonly<Record<string, string>>;
  readonly tensors: ReadonlyMap<string, StoredTensor>;
}

/** A Blob is U8 unless it is given a type. Without a shape, the entry is a vector. */
export interface SafetensorsEntry {
  readonly data: Float32Array | Int32Array | Uint8Array | Blob;
  readonly shape?: readonly number[];
  readonly type?: ElementType;
}

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const METADATA = '__metadata__';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const metadataSchema = v.nullish(v.record(v.string(), v.string()), {});
const entrySchema = v.object({
  dtype: v.picklist(Object.keys(ELEMENT_BYTES) as ElementType[]),
  shape: v.array(count),
  data_offsets: v.strictTuple([count, count]),
});

export function elementCount(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** Reads the header alone. Each tensor is a slice of `file`. */
export async function readSafetensors(file: Blob): Promise<Safetensors> {
  const { header, dataStart } = await readHeader(file);
  const metadata = v.safeParse(metadataSchema, header[METADATA]);
  if (!metadata.success) throw damaged(METADATA);
  const tensors = new Map<string, StoredTensor>();
  for (const [name, value] of Object.entries(header)) {
    if (name === METADATA) continue;
    const entry = v.safeParse(entrySchema, value);
    if (!entry.success) throw damaged(name);
    const { dtype: type, shape, data_offsets: offsets } = entry.output;
    const [start, end] = offsets.map((offset) => dataStart + offset);
    if (end - start !== elementCount(shape) * ELEMENT_BYTES[type]) throw damaged(name);
    if (end > file.size) throw truncated(file);
    tensors.set(name, { type, shape, bytes: file.slice(start, end) });
  }
  return { metadata: metadata.output, tensors };
}

async function readHeader(
  file: Blob,
): Promise<{ header: Record<string, unknown>; dataStart: number }> {
  const head = new DataView(await file.slice(0, LENGTH_BYTES + 1).arrayBuffer());
  if (head.byteLength <= LENGTH_BYTES) throw truncated(file);
  const length = Number(head.getBigUint64(0, true));
  if (length > MAX_HEADER_BYTES || head.getUint8(LENGTH_BYTES) !== '{'.charCodeAt(0)) {
    throw new UserError({
      en: 'The file is not in the safetensors format.',
      ja: 'safetensors 形式のファイルではありません。',
    });
  }
  const dataStart = LENGTH_BYTES + length;
  if (dataStart > file.size) throw truncated(file);
  const text = await file.slice(LENGTH_BYTES, dataStart).text();
  try {
    return { header: JSON.parse(text), dataStart };
  } catch {
    throw damaged('JSON');
  }
}

function truncated(file: Blob): UserError {
  return new UserError({
    en: `The file is cut short after ${file.size} bytes. Copy or download it again.`,
    ja: `ファイルが ${file.size} バイトで途切れています。もう一度コピーまたはダウンロードしてください。`,
  });
}

function damaged(part: string): UserError {
  const quoted = JSON.stringify(part);
  return new UserError({
    en: `The safetensors header is damaged or unsupported at ${quoted}.`,
    ja: `safetensors のヘッダーが壊れているか、未対応の内容です（${quoted}）。`,
  });
}

/** Blobs are joined, not read, so the result may be larger than memory. */
export function writeSafetensors(
  entries: Iterable<readonly [name: string, entry: SafetensorsEntry]>,
  metadata: Readonly<Record<string, string>> = {},
): Blob {
  const header = new Map<string, unknown>([[METADATA, metadata]]);
  const parts: BlobPart[] = [];
  let offset = 0;
  for (const [name, entry] of entries) {
    const { data } = entry;
    const own = data instanceof Float32Array ? 'F32' : data instanceof Int32Array ? 'I32' : 'U8';
    const dtype = entry.type ?? own;
    const length = ('byteLength' in data ? data.byteLength : data.size) / ELEMENT_BYTES[dtype];
    const shape = entry.shape ?? [length];
    if (header.has(name)) throw new Error(`The name ${name} is taken.`);
    if (elementCount(shape) !== length) throw new Error(`${name} does not have shape [${shape}].`);
    const end = offset + length * ELEMENT_BYTES[dtype];
    header.set(name, { dtype, shape, data_offsets: [offset, end] });
    parts.push(data as BlobPart);
    offset = end;
  }
  const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(header)));
  const padding = ' '.repeat(-json.length & 7);
  return new Blob([
    BigUint64Array.of(BigInt(json.length + padding.length)),
    json,
    padding,
    ...parts,
  ]);
}

/** Elements `start` to `end` of a floating-point tensor, counted row by row, as fp32. */
export async function readFloats(
  { type, shape, bytes, strides }: StoredTensor,
  start = 0,
  end = elementCount(shape),
): Promise<Float32Array<ArrayBuffer>> {
  const size = ELEMENT_BYTES[type];
  if (!strides) return decode(await bytes.slice(start * size, end * size).arrayBuffer(), type);
  const stored = decode(await bytes.arrayBuffer(), type);
  const floats = new Float32Array(end - start);
  const [width, step] = [shape.at(-1)!, strides.at(-1)!];
  for (let at = start; at < end;) {
    let from = 0;
    for (let axis = shape.length - 1, rest = at; axis >= 0; axis--) {
      from += (rest % shape[axis]) * strides[axis];
      rest = Math.floor(rest / shape[axis]);
    }
    const rowEnd = Math.min(end, at - (at % width) + width);
    for (; at < rowEnd; at++, from += step) floats[at - start] = stored[from];
  }
  return floats;
}

function decode(buffer: ArrayBuffer, type: ElementType): Float32Array<ArrayBuffer> {
  if (type === 'F32') return new Float32Array(buffer);
  if (type === 'F64') return new Float32Array(new Float64Array(buffer));
  if (type === 'F16' || type === 'BF16') return widen(new Uint16Array(buffer), type);
  throw new UserError({
    en: `Weights stored as ${type} are not supported. Use a model that is not quantised.`,
    ja: `${type} 型の重みには対応していません。量子化されていないモデルを使ってください。`,
  });
}

let halfValues: Float32Array | undefined;

function widen(halves: Uint16Array, type: 'F16' | 'BF16'): Float32Array<ArrayBuffer> {
  if (type === 'BF16') {
    const bits = new Uint32Array(halves);
    for (let at = 0; at < bits.length; at++) bits[at] <<= 16;
    return new Float32Array(bits.buffer);
  }
  const table = (halfValues ??= Float32Array.from({ length: 1 << 16 }, (_, bits) => half(bits)));
  const floats = new Float32Array(halves.length);
  for (let at = 0; at < floats.length; at++) floats[at] = table[halves[at]];
  return floats;
}

function half(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}
