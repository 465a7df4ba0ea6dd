/** Rows as JSON and bytes. What JSON cannot say is written as `{ "$": [kind, content] }`. */

export interface PackedRows {
  readonly json: Blob;
  /** The contents of buffers and typed arrays, which are read whole. */
  readonly buffers: Blob;
  /** The contents of blobs, which are never read, since a model may be larger than memory. */
  readonly blobs: Blob;
}

const TAG = '$';
const VIEWS = {
  ...{ Float64Array, Float32Array, Int32Array, Uint32Array },
  ...{ Int16Array, Uint16Array, Int8Array, Uint8Array },
};

type Range = [start: number, end: number, type?: string];

/** It never waits, so it can run inside a transaction. A kind of value that it would lose fails. */
export function packRows(rows: readonly unknown[]): PackedRows {
  const [buffers, blobs] = [new Parts(), new Parts()];
  const tagged = (kind: string, content?: unknown): unknown => ({ [TAG]: [kind, content] });
  const pack = (value: unknown): unknown => {
    if (value === undefined) return tagged('undefined');
    if (Object.is(value, -0)) return tagged('Number', '-0');
    if (typeof value === 'number' && !Number.isFinite(value)) return tagged('Number', `${value}`);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return Array.from(value, pack);
    if (value instanceof Blob) return tagged('Blob', [...blobs.add(value, value.size), value.type]);
    const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (kind === 'Object') {
      if (TAG in value) return tagged(kind, pack(Object.entries(value)));
      return mapValues(value, pack);
    }
    if (kind === 'Map' || kind === 'Set') return tagged(kind, pack([...(value as Set<unknown>)]));
    if (kind === 'ArrayBuffer' || kind in VIEWS) {
      return tagged(kind, buffers.add(value as ArrayBuffer, (value as ArrayBuffer).byteLength));
    }
    throw new Error(`A backup cannot hold a ${kind}.`);
  };
  const json = new Blob([JSON.stringify(pack(rows))]);
  return { json, buffers: new Blob(buffers.parts), blobs: new Blob(blobs.parts) };
}

export async function unpackRows({ json, buffers, blobs }: PackedRows): Promise<unknown[]> {
  const [text, bytes] = await Promise.all([json.text(), buffers.arrayBuffer()]);
  const unpack = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(unpack);
    if (!(TAG in value)) return mapValues(value, unpack);
    const [kind, content] = value[TAG] as [string, unknown];
    if (kind === 'undefined') return undefined;
    if (kind === 'Number') return Number(content);
    if (kind === 'Blob') return blobs.slice(...(content as Range));
    if (kind === 'Object') return Object.fromEntries(unpack(content) as [string, unknown][]);
    if (kind === 'Map') return new Map(unpack(content) as [unknown, unknown][]);
    if (kind === 'Set') return new Set(unpack(content) as unknown[]);
    const [start, end] = content as Range;
    const buffer = bytes.slice(start, end);
    return kind === 'ArrayBuffer' ? buffer : new VIEWS[kind as keyof typeof VIEWS](buffer);
  };
  return unpack(JSON.parse(text)) as unknown[];
}

function mapValues(object: object, change: (value: unknown) => unknown): object {
  const copy: Record<string, unknown> = { ...object };
  for (const key in copy) copy[key] = change(copy[key]);
  return copy;
}

class Parts {
  readonly parts: BlobPart[] = [];
  private end = 0;

  add(part: BlobPart, length: number): Range {
    this.parts.push(part);
    return [this.end, (this.end += length)];
  }
}
