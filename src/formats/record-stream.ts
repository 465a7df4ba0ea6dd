import type { Problem } from '../corpus/problem.ts';
import { problemWith, type InputFile } from './input-file.ts';
import { readObjects } from './json-objects.ts';
import { recordsOf } from './record-reader.ts';
import type { FiledRecord } from './record.ts';

/** A file's records and faults, without holding them: a large category's result has millions. */
export async function* streamRecords(file: InputFile): AsyncGenerator<FiledRecord | Problem> {
  try {
    for await (const pieces of readObjects(file)) {
      const { records, problems } = recordsOf(file.path, pieces);
      yield* records;
      yield* problems;
    }
  } catch (error) {
    yield problemWith(file.path, error);
  }
}
