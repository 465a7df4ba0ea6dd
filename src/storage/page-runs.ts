/** Reads many pages at once. One request for a range of keys costs far less than one for each. */
import type { Table } from 'dexie';
import { append, inChunks } from '../corpus/lists.ts';
import type { Message } from '../corpus/problem.ts';
import { readAnnotations, type StoredAnnotations } from '../jobs/annotations.ts';
import type { JobControl } from '../jobs/job.ts';
import type { Category, Store } from '../jobs/store.ts';
import type { Database } from './database.ts';
import { shownSuggestionsBetween } from './shown-suggestions.ts';

/** Page ids that are neighbours in the database's order, which is that of strings. */
export type Run = readonly string[];

/** Long enough that requests cost little, short enough that nothing waits long for its turn. */
const RUN_LENGTH = 200;

/** Cuts all of a category's ids into runs. */
export function runsOf(ids: readonly string[]): Run[] {
  return inChunks(ids.toSorted(), RUN_LENGTH);
}

/** The run's rows, by page id, in a table whose key has the id after `prefix`. */
export async function rowsOfRun<Row extends { readonly id: string }, Key>(
  table: Table<Row, Key>,
  prefix: readonly string[],
  run: Run,
): Promise<Map<string, Row[]>> {
  const rows = new Map<string, Row[]>();
  const range = table.where(':id').between([...prefix, run[0]], [...prefix, run.at(-1)!, []]);
  for (const row of await range.toArray()) append(rows, row.id, row);
  return rows;
}

export async function annotationsOfRun(
  db: Database,
  category: Category,
  run: Run,
): Promise<StoredAnnotations[]> {
  const [labels, decisions, finished, suggestions] = await Promise.all([
    rowsOfRun(db.labels, [category.name], run),
    rowsOfRun(db.decisions, [category.name], run),
    rowsOfRun(db.finished, [category.name], run),
    shownSuggestionsBetween(db, category.name, run[0], run.at(-1)!),
  ]);
  const fetched: Pick<Store, 'labels' | 'decisions' | 'finished' | 'shownSuggestions'> = {
    labels: async (_, id) => labels.get(id)?.[0],
    decisions: async (_, id) => decisions.get(id)?.map(({ decision }) => decision) ?? [],
    finished: async (_, id) => finished.get(id)?.[0].attributes,
    shownSuggestions: async (_, id) => suggestions.get(id),
  };
  return Promise.all(run.map((id) => readAnnotations(fetched as Store, category, id)));
}

/** `runsOf`, for a job that reports its progress and can be cancelled. */
export function* inRuns(
  ids: readonly string[],
  stage: Message,
  control: JobControl,
): Generator<Run> {
  let done = 0;
  for (const run of runsOf(ids)) {
    control.signal.throwIfAborted();
    control.report({ stage, done, total: ids.length });
    yield run;
    done += run.length;
  }
}
