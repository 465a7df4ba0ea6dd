import type { Message } from '../corpus/problem.ts';
import type { CurvePoint } from '../extract/fit.ts';
import type { EncoderFiles } from '../model/encoder-files.ts';
import type { BlobCache } from '../runtime/blob-cache.ts';
import type { Precision, Runtime } from '../runtime/runtime.ts';

export interface Progress {
  /** What is being done. `done` starts again with each stage. */
  readonly stage: Message;
  readonly done: number;
  readonly total: number;
  /** While a model learns: its loss and F1 so far. */
  readonly curve?: readonly CurvePoint[];
}

export interface JobControl {
  /** A cancelled job rejects with the signal's reason. */
  readonly signal: AbortSignal;
  report(progress: Progress): void;
}

/** What the browser and the terminal each provide, so that both run the same jobs. */
export interface Host {
  /** Loaded on first use: `lite` never asks for it. */
  runtime(): Promise<Runtime>;
  /** Hears what a model runs at, which need not be the runtime's. A ready graph does not tell. */
  onPrecision?(precision: Precision | undefined): void;
  /** A pretrained encoder from the hub or the cache, at `revision` if one is given. */
  encoder(name: string, revision: string | undefined, control: JobControl): Promise<EncoderFiles>;
  /** One file of the MeCab dictionary, by its name in the dictionary's package. */
  dictionaryFile(name: string): Promise<Blob>;
  readonly cache: BlobCache;
  /** The memory that a job may take. Training that needs more is refused before it starts. */
  readonly memoryBytes: number;
}
