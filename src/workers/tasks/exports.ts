import {
  planSubmission,
  writeSubmission,
  type SubmissionPlan,
  type SubmissionRequest,
} from '../../jobs/submission.ts';
import type { TaskContext } from './context.ts';

/** A submission is handed to the browser in pieces of this length, which it may keep on disk. */
const PIECE_LENGTH = 1 << 22;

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
