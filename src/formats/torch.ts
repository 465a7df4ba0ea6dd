// What torch.save writes: a pickle of tensors, each a view into a storage, and the storages' bytes.
// Since PyTorch 1.6 they are entries of a zip. Before, they stood one after another.
import { BlobReader, ZipReader } from '@zip.js/zip.js/lib/zip-core.js';
import * as v from 'valibot';
import { expect, malformed, PickleReader, type PickleRules } from './pickle.ts';
import { ELEMENT_BYTES, elementCount, type ElementType, type StoredTensor } from './safetensors.ts';

/** The pickle of BERT-large with a hundred heads takes under 200 kB. */
const MAX_PICKLE_BYTES = 4 << 20;
const MAX_DIMENSIONS = 8;
const LEGACY_MAGIC = Number(0x1950a86a20f9469cfc6cn);
/** In the old format each storage opens with its length. */
const LEGACY_LENGTH_BYTES = 8;
const ZIP_HEADER_BYTES = 30;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const counts = v.pipe(v.array(v.unknown()), v.maxLength(MAX_DIMENSIONS), v.array(count));
const storageId = v.tuple([
  v.literal('storage'),
  v.picklist(Object.keys(ELEMENT_BYTES) as ElementType[]),
  v.string(), // key
  v.string(), // device
  count,
  v.optional(v.null()), // a view into another storage, last written by PyTorch 0.4
]);
const viewParameters = v.tuple([storageId, count, counts, counts]);

class View {
  readonly parameters: v.InferOutput<typeof viewParameters>;

  constructor(parameters: unknown[]) {
    this.parameters = parse(viewParameters, parameters);
  }
}

const GLOBALS = new Map<string, unknown>([
  ['collections.OrderedDict', () => new Map()],
  ['torch._utils._rebuild_tensor_v2', (parameters: unknown[]) => new View(parameters)],
  ['torch._utils._rebuild_parameter', ([tensor]: unknown[]) => tensor],
  ['torch.DoubleStorage', 'F64'],
  ['torch.FloatStorage', 'F32'],
  ['torch.HalfStorage', 'F16'],
  ['torch.BFloat16Storage', 'BF16'],
  ['torch.LongStorage', 'I64'],
  ['torch.IntStorage', 'I32'],
  ['torch.ShortStorage', 'I16'],
  ['torch.CharStorage', 'I8'],
  ['torch.ByteStorage', 'U8'],
  ['torch.BoolStorage', 'BOOL'],
]);

interface Contents {
  readonly state: unknown;
  readonly storages: ReadonlyMap<string, Blob>;
}

/** The tensors of a state dict, as slices of `file`. Nothing in the file is executed. */
export async function readTorch(file: Blob): Promise<Map<string, StoredTensor>> {
  const zipped = (await file.slice(0, 2).text()) === 'PK';
  const { state, storages } = await (zipped ? readZipped(file) : readLegacy(file));
  const tensors = new Map<string, StoredTensor>();
  for (const [name, value] of expect(state, Map)) {
    if (value instanceof View) tensors.set(parse(v.string(), name), tensorOf(value, storages));
  }
  if (tensors.size === 0) throw malformed();
  return tensors;
}

async function readZipped(file: Blob): Promise<Contents> {
  const entries = await new ZipReader(new BlobReader(file)).getEntries().catch(() => {
    throw malformed();
  });
  const parts = new Map<string, Blob>();
  for (const { filename, offset, compressionMethod, uncompressedSize } of entries) {
    // PyTorch never compresses, so an entry is a slice that starts after its header.
    const header = new DataView(await file.slice(offset, offset + ZIP_HEADER_BYTES).arrayBuffer());
    if (compressionMethod !== 0 || header.byteLength < ZIP_HEADER_BYTES) throw malformed();
    const start =
      offset + ZIP_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
    parts.set(
      filename.replace(/^[^/]*\/(?:data\/)?/, ''),
      file.slice(start, start + uncompressedSize),
    );
  }
  const pickle = parts.get('data.pkl');
  if (!pickle || (await parts.get('byteorder')?.text()) === 'big') throw malformed();
  return { state: (await openPickles(pickle, (id) => id)).read(), storages: parts };
}

async function readLegacy(file: Blob): Promise<Contents> {
  const sizes = new Map<string, number>();
  const pickles = await openPickles(file, (id) => {
    const [, type, key, , length] = parse(storageId, id);
    sizes.set(key, length * ELEMENT_BYTES[type]);
    return id;
  });
  if (pickles.read() !== LEGACY_MAGIC) throw malformed();
  const [, system, state, keys] = Array.from({ length: 4 }, () => pickles.read());
  if (!expect(system, Map).get('little_endian')) throw malformed();
  const storages = new Map<string, Blob>();
  let end = pickles.position;
  for (const key of parse(v.array(v.string()), keys)) {
    const start = end + LEGACY_LENGTH_BYTES;
    end = start + parse(count, sizes.get(key));
    if (end > file.size) throw malformed();
    storages.set(key, file.slice(start, end));
  }
  return { state, storages };
}

async function openPickles(
  file: Blob,
  persistent: PickleRules['persistent'],
): Promise<PickleReader> {
  const buffer = await file.slice(0, MAX_PICKLE_BYTES).arrayBuffer();
  return new PickleReader(buffer, { global: (name) => GLOBALS.get(name), persistent });
}

function tensorOf({ parameters }: View, storages: Contents['storages']): StoredTensor {
  const [[, type, key], offset, shape, strides] = parameters;
  const storage = storages.get(key);
  if (!storage || strides.length !== shape.length) throw malformed();
  const last = shape.reduce((sum, size, axis) => sum + (size - 1) * strides[axis], 0);
  const length = elementCount(shape) === 0 ? 0 : last + 1;
  const [start, end] = [offset, offset + length].map((at) => at * ELEMENT_BYTES[type]);
  // A stride of 0 could make a few bytes stand for more elements than memory holds.
  if (end > storage.size || elementCount(shape) > length) throw malformed();
  const rowByRow = shape.every(
    (size, axis) => size <= 1 || strides[axis] === elementCount(shape.slice(axis + 1)),
  );
  return { type, shape, bytes: storage.slice(start, end), strides: rowByRow ? undefined : strides };
}

function parse<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw malformed();
}
