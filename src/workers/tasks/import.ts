import type { ImportReport, ImportRequest } from '../../jobs/import-report.ts';
import { importFiles } from '../../jobs/import.ts';
import type { TaskContext } from './context.ts';

export function importData(
  request: ImportRequest,
  { store, control }: TaskContext,
): Promise<ImportReport> {
  return importFiles(store, request, control);
}
