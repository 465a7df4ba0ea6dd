import type { Page } from '../corpus/page.ts';
import { UserError, type Message } from '../corpus/problem.ts';
import { compareSpans, type Span } from '../corpus/span.ts';
import { safeName } from '../formats/paths.ts';
import { formatRecord, recordOf } from '../formats/record-writer.ts';
import type { ShinraRecord } from '../formats/record.ts';
import { submittedSpans } from '../review/merge.ts';
import { readAnnotations } from './annotations.ts';
import { exportedName, withExportedNames } from './attributes.ts';
import { offsetFault, scoredNames } from './check.ts';
import { attributeNote, dumpNote, idsOf, noteOn, rebuiltNote } from './export-notes.ts';
import type { JobControl } from './job.ts';
import { readAhead } from './read-ahead.ts';
import type { Category, PageSummary, Store } from './store.ts';
import { choosePages, openCorpus, requireCategory } from './stored-corpus.ts';

export interface SubmissionRequest {
  readonly category: string;
  /** `reviewed`: what the reviewer sees, less what was rejected. `model`: its output alone. */
  readonly content: 'reviewed' | 'model';
  /** The model of `content: 'model'`. Without one, no page counts as predicted. */
  readonly modelId?: string;
  /** Must be true to leave out targets that are not yet predicted. */
  readonly partial?: boolean;
}

export interface SubmissionPlan {
  readonly category: string;
  readonly peopleSpans: number;
  readonly suggestedSpans: number;
  /** The sum of the next three. */
  readonly targets: number;
  /** Predicted or marked done, with at least one span to submit. */
  readonly predicted: number;
  /** Predicted or marked done, with none. */
  readonly empty: number;
  readonly notPredicted: number;
  /** Whether the records will have `html_offset` beside `text_offset`. */
  readonly htmlOffsets: boolean;
  /** What the scorer would ignore or count as wrong. */
  readonly warnings: readonly Message[];
  readonly notes: readonly Message[];
}

interface PageSpans {
  readonly id: string;
  readonly people: readonly Span[];
  readonly suggested: readonly Span[];
  /** Predicted, or marked done. */
  readonly isCovered: boolean;
}

const COUNTING = { en: 'Counting spans', ja: 'スパンを数えています' };
const WRITING = { en: 'Writing and checking records', ja: 'レコードを書き出して検査しています' };

export function submissionName(category: string): string {
  return `${safeName(category)}.json`;
}

/** What a submission would hold, and what the scorer would make of it. It opens no page. */
export async function planSubmission(
  store: Store,
  request: SubmissionRequest,
  control: JobControl,
): Promise<SubmissionPlan> {
  const category = await requireCategory(store, request.category);
  const targets = await choosePages(store, category.name, 'targets');
  const counts = { peopleSpans: 0, suggestedSpans: 0, predicted: 0, notPredicted: 0 };
  const empty: string[] = [];
  const used = new Set<string>();
  const read = ({ id }: PageSummary): Promise<PageSpans> => spansOf(store, category, request, id);
  for await (const page of readAhead(targets, read, control, COUNTING)) {
    const spans = [...page.people, ...page.suggested];
    for (const { attribute } of spans) used.add(attribute);
    counts.peopleSpans += page.people.length;
    counts.suggestedSpans += page.suggested.length;
    if (!page.isCovered) counts.notPredicted++;
    else if (spans.length > 0) counts.predicted++;
    else empty.push(page.id);
  }
  const isScored = scoredNames(category);
  const names = [...used].map((name) => exportedName(category, name));
  const ignored = names.filter((name) => !isScored(name));
  return {
    ...counts,
    category: category.name,
    targets: targets.length,
    empty: empty.length,
    htmlOffsets: haveHtmlOffsets(targets),
    warnings: [...dumpNote(targets), ...attributeNote(ignored, IGNORED)],
    notes: [
      ...attributeNote(renamed(category, used), KEPT_NAMES),
      ...noteOn(empty, NO_VALUE),
      ...rebuiltNote(targets),
    ],
  };
}

/** The submission's text, a page at a time. It fails at a record that `check` could not place. */
export async function* writeSubmission(
  store: Store,
  request: SubmissionRequest,
  control: JobControl,
): AsyncGenerator<string> {
  const category = await requireCategory(store, request.category);
  const corpus = await openCorpus(store, category.name);
  const targets = await choosePages(store, category.name, 'targets');
  const html = haveHtmlOffsets(targets);
  const linesOf = async (id: string): Promise<string> => {
    const { people, suggested, isCovered } = await spansOf(store, category, request, id);
    if (!isCovered && !request.partial) throw notPredicted(category.name, id);
    const spans = withExportedNames(category, [...people, ...suggested]);
    if (spans.length === 0) return '';
    const page = await corpus.page(id);
    const records = recordsOf(page, spans, category.ene, html);
    for (const record of records) requireSound(page, record);
    return records.map(formatRecord).join('');
  };
  yield* readAhead(idsOf(targets), linesOf, control, WRITING);
}

/** One page's part of a submission, in reading order. */
export function submissionLines(...page: Parameters<typeof recordsOf>): string {
  return recordsOf(...page)
    .map(formatRecord)
    .join('');
}

/** If any record has a kind of offset, the scorer needs it on every record. */
function haveHtmlOffsets(pages: readonly PageSummary[]): boolean {
  return pages.length > 0 && pages.every(({ htmlMaps }) => htmlMaps);
}

function recordsOf(
  page: Page,
  spans: readonly Span[],
  ene: string | undefined,
  html: boolean,
): ShinraRecord[] {
  return spans.toSorted(compareSpans).map((span) => recordOf(page, span, { ene, html }));
}

async function spansOf(
  store: Store,
  category: Category,
  { modelId, content }: SubmissionRequest,
  id: string,
): Promise<PageSpans> {
  if (content === 'model') {
    const found =
      modelId === undefined ? undefined : await store.suggestions(category.name, modelId, id);
    return { id, people: [], suggested: found ?? [], isCovered: found !== undefined };
  }
  const annotations = await readAnnotations(store, category, id);
  const isCovered = annotations.isPredicted || annotations.finished !== undefined;
  return { id, ...submittedSpans(annotations), isCovered };
}

function renamed({ attributes }: Category, used: ReadonlySet<string>): string[] {
  return attributes
    .filter(({ name, label = name, added }) => used.has(name) && label !== name && !added)
    .map(({ name, label }) => `${label} → ${name}`);
}

function requireSound(page: Page, record: ShinraRecord): void {
  const cause = offsetFault(page, record);
  if (!cause) return;
  throw new UserError({
    en: `Nothing was saved. Correct the span of ${record.attribute} on page ${page.id}: ${cause.en}`,
    ja: `保存していません。ページ ${page.id} の「${record.attribute}」のスパンを修正してください。${cause.ja}`,
  });
}

function notPredicted(category: string, id: string): UserError {
  return new UserError({
    en: `Page ${id} of ${category} is not yet predicted. Predict all targets, or choose a partial submission.`,
    ja: `${category} のページ ${id} は未予測です。全対象ページを予測するか、一部のみの提出を選んでください。`,
  });
}

const IGNORED = {
  en: 'The scorer will ignore these attributes, which the _dist file does not have',
  ja: '次の属性は _dist ファイルにないため、採点器に無視されます',
};
const KEPT_NAMES = {
  en: 'Renamed attributes go out under the names that the scorer knows',
  ja: '名前を変更した属性は、採点器が認識する元の名前で書き出します',
};
const NO_VALUE = {
  en: 'Targets with no value, and so no record',
  ja: '値がなく、レコードのない対象ページ',
};
