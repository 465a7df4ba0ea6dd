import type { InputFile } from '../../formats/input-file.ts';
import { formatRecord } from '../../formats/record-writer.ts';
import { scoreFiles, type ResultScores } from '../../jobs/score.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import type { TaskContext } from './context.ts';

/** With no answers file, the category's labels are the answers, as they were imported. */
export async function score(
  request: { readonly category: string; readonly result: File; readonly answers?: File },
  { store }: TaskContext,
): Promise<ResultScores> {
  const input = (blob: File): InputFile => ({ path: blob.name, blob });
  const answers = request.answers ?? (await labelsAsFile(store, request.category));
  return scoreFiles(input(answers), input(request.result), { withIntervals: true });
}

async function labelsAsFile(store: DatabaseStore, category: string): Promise<File> {
  const pages: string[] = [];
  for (const id of await store.labelledIds(category)) {
    pages.push((await store.labels(category, id))!.records.map(formatRecord).join(''));
  }
  return new File(pages, `${category}_dist.json`);
}
