import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { isatty } from 'node:tty';
import { printable } from '../terminal.ts';
import type { Identity } from './journal.ts';

/** How far a run has come. Pages are always taken, and written, in the same order. */
export interface Progress {
  /** The pages taken, readable or not, and a digest of their content. */
  taken: number;
  digest: string;
  predicted: number;
  empty: number;
  spans: number;
  /** Pages that have only tokens. */
  rebuilt: number;
  /** The outputs that have had a page with HTML offsets, and those that have had one without. */
  withHtml: number[];
  withoutHtml: number[];
}

export function newProgress(): Progress {
  const counts = { predicted: 0, empty: 0, spans: 0, rebuilt: 0 };
  return { taken: 0, digest: '', ...counts, withHtml: [], withoutHtml: [] };
}

/** Where a run's records go. */
export interface Sink {
  /** What an earlier run has written. */
  readonly resumed: Progress;
  /** Why that run cannot be resumed. */
  refusal?(part: keyof Identity): Error;
  /** Takes a text for each output. */
  write(texts: readonly string[], progress: Progress): Promise<void>;
  finish(): Promise<void>;
}

/** Standard output, a pipe or a device, which can be neither resumed nor corrected. */
export function streamSink(stream: Writable): Sink {
  // Each write is told of its own failure.
  stream.on('error', () => undefined);
  // JSON leaves some control codes as they are. Escaped, they are the same JSON.
  const shown = (text: string): string =>
    stream === process.stdout && isatty(1) ? text.split('\n').map(printable).join('\n') : text;
  return {
    resumed: newProgress(),
    write: ([text]) =>
      new Promise((done, fail) =>
        stream.write(shown(text), (error) => (error ? fail(error) : done())),
      ),
    async finish(): Promise<void> {
      if (stream !== process.stdout) await finished(stream.end());
    },
  };
}
