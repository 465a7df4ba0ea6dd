import type { Tensor, Weights } from './weights.ts';

export function weightsInMemory(tensors: ReadonlyMap<string, Tensor>): Weights {
  return {
    shapes: new Map(Array.from(tensors, ([name, { shape }]) => [name, shape])),
    read: async (name) => tensors.get(name)!,
    async readRows(name, start, end) {
      const { shape, data } = tensors.get(name)!;
      return data.subarray(start * shape[1], end * shape[1]);
    },
  };
}

/** `top`'s tensors, and `base`'s where `top` has none of that name. */
export function overlay(base: Weights, top: Weights): Weights {
  const holder = (name: string): Weights => (top.shapes.has(name) ? top : base);
  return {
    shapes: new Map([...base.shapes, ...top.shapes]),
    read: (name) => holder(name).read(name),
    readRows: (name, start, end) => holder(name).readRows(name, start, end),
  };
}

/** Checkpoints name one tensor in several ways. This gives the names of `bert.ts`. */
export function withBertNames(weights: Weights): Weights {
  const stored = new Map(
    Array.from(weights.shapes.keys(), (name) => [
      name
        .replace(/^(?:module\.)?(?:bert\.|roberta\.)?/, '')
        .replace(/\.gamma$/, '.weight')
        .replace(/\.beta$/, '.bias'),
      name,
    ]),
  );
  return {
    shapes: new Map(
      Array.from(stored, ([name, original]) => [name, weights.shapes.get(original)!]),
    ),
    read: (name) => weights.read(stored.get(name) ?? name),
    readRows: (name, start, end) => weights.readRows(stored.get(name) ?? name, start, end),
  };
}
