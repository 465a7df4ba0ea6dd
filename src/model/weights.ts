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
