import { Checkpoint } from '../../extract/checkpoint.ts';
import type { InputFile } from '../../formats/input-file.ts';
import { formatRecord } from '../../formats/record-writer.ts';
import type { ImportReport, ImportRequest } from '../../jobs/import-report.ts';
import { importFiles } from '../../jobs/import.ts';
import { scoreFiles, type ResultScores } from '../../jobs/score.ts';
import {
  planSubmission,
  writeSubmission,
  type SubmissionPlan,
  type SubmissionRequest,
} from '../../jobs/submission.ts';
import { digest } from '../../model/digest.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import type { TaskContext } from './context.ts';

/** A submission is handed to the browser in pieces of this length, which it may keep on disk. */
const PIECE_LENGTH = 1 << 22;

export function importData(
  request: ImportRequest,
  { store, control }: TaskContext,
): Promise<ImportReport> {
  return importFiles(store, request, control);
}

export async function deleteCategory(name: string, { store, host }: TaskContext): Promise<void> {
  await store.deleteCategory(name);
  // An empty name matches every run.
  await new Checkpoint(host.cache, await digest(name), '').discard();
}

export function countSubmission(
  request: SubmissionRequest,
  { store, control }: TaskContext,
): Promise<SubmissionPlan> {
  return planSubmission(store, request, control);
}

export async function exportSubmission(
  request: SubmissionRequest,
  { store, control }: TaskContext,
): Promise<Blob> {
  const pieces: Blob[] = [];
  let text = '';
  for await (const lines of writeSubmission(store, request, control)) {
    text += lines;
    if (text.length < PIECE_LENGTH) continue;
    pieces.push(new Blob([text]));
    text = '';
  }
  return new Blob([...pieces, text], { type: 'application/json' });
}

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
