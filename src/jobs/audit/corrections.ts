import type { Page } from '../../corpus/page.ts';
import type { Span } from '../../corpus/span.ts';
import { pairSpans, type ErrorKind } from '../../extract/errors.ts';
import { csvHeader, csvLine } from '../../formats/csv.ts';
import { trainingSpans } from '../../review/merge.ts';
import { pause } from '../../runtime/pause.ts';
import { readAnnotations } from '../annotations.ts';
import { exportedName } from '../attributes.ts';
import type { JobControl } from '../job.ts';
import { openCorpus } from '../stored-corpus.ts';
import { compareIds, type Category, type Store } from '../store.ts';

const CHANGES: Record<ErrorKind, string> = {
  missed: 'removed',
  spurious: 'added',
  boundary: 'resized',
  attribute: 'relabelled',
};
const SPAN_COLUMNS = ['attribute', 'text', 'start_line', 'start_offset', 'end_line', 'end_offset'];
const COLUMNS = [
  ...['page_id', 'title', 'change'],
  ...['old', 'new'].flatMap((side) => SPAN_COLUMNS.map((column) => `${side}_${column}`)),
];
const STAGE = { en: 'Listing the corrections', ja: '修正の一覧を作成中' };

/** As CSV, how the labelled pages now differ from their imported labels, wherever that was done. */
export async function writeCorrections(
  store: Store,
  category: Category,
  control: JobControl,
): Promise<{ count: number; file: Blob }> {
  const corpus = await openCorpus(store, category.name);
  const labelled = new Set(await store.labelledIds(category.name));
  const ids = (await store.decidedIds(category.name)).filter((id) => labelled.has(id));
  const lines: string[] = [];
  for (const [done, id] of ids.sort(compareIds).entries()) {
    control.report({ stage: STAGE, done, total: ids.length });
    await pause(control.signal);
    const annotations = await readAnnotations(store, category, id);
    const predicted = trainingSpans(annotations).spans;
    let page: Page | undefined;
    for (const pair of pairSpans({ answers: annotations.labels, predicted })) {
      if (pair.kind === 'match') continue;
      page ??= await corpus.page(id);
      const sides = [pair.answer, pair.predicted].map((span) => cellsOf(span, page!, category));
      lines.push(csvLine([id, page.title, CHANGES[pair.kind], ...sides.flat()]));
    }
  }
  const file = new Blob([csvHeader(COLUMNS), ...lines], { type: 'text/csv' });
  return { count: lines.length, file };
}

function cellsOf(span: Span | undefined, { text }: Page, category: Category): string[] {
  if (!span) return SPAN_COLUMNS.map(() => '');
  const { attribute, start, end } = span;
  const range = text.indexes(span);
  const offsets = [start.line, start.offset, end.line, end.offset].map(String);
  return [exportedName(category, attribute), range ? text.slice(range) : '', ...offsets];
}
