import { frequentRows, type FrequentRow } from '../../jobs/infobox-survey.ts';
import type { TaskContext } from './context.ts';

export function surveyInfoboxes(
  category: string,
  { store, control }: TaskContext,
): Promise<FrequentRow[]> {
  return frequentRows(store, category, control);
}
