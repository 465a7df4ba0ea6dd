import type { Page } from '../corpus/page.ts';
import { UserError } from '../corpus/problem.ts';
import { compareSpans, type Span } from '../corpus/span.ts';
import { formatRecord, recordOf } from '../formats/record-writer.ts';
import { submittedSpans } from '../review/merge.ts';
import type { JobControl } from './job.ts';
import type { PageSummary, Store } from './store.ts';
import { choosePages, openCorpus } from './stored-corpus.ts';

export interface SubmissionRequest {
  readonly category: string;
  /** Whose suggestions to submit. Without one, no page counts as predicted. */
  readonly modelId?: string;
  /** `reviewed`: people's spans and the suggestions that nobody rejected. `model`: its output alone. */
  readonly content: 'reviewed' | 'model';
  /** Must be true to leave out targets that are not yet predicted. */
  readonly partial?: boolean;
}

export interface SubmissionPlan {
  readonly fileName: string;
  readonly peopleSpans: number;
  readonly suggestedSpans: number;
  /** The sum of the next three. */
  readonly targets: number;
  /** Predicted, with at least one span to submit. */
  readonly predicted: number;
  /** Predicted, with none. */
  readonly empty: number;
  readonly notPredicted: number;
  /** Whether the records will have `html_offset` beside `text_offset`. */
  readonly htmlOffsets: boolean;
  /** Targets that have only tokens: their offsets are exact, and their quoted text is rebuilt. */
  readonly rebuiltPages: number;
}

const COUNTING = { en: 'Counting spans', ja: 'スパンを数えています' };
const WRITING = { en: 'Writing the submission', ja: '提出ファイルを書き出しています' };

/** What a submission would hold. It opens no page. */
export async function planSubmission(
  store: Store,
  request: SubmissionRequest,
  control: JobControl,
): Promise<SubmissionPlan> {
  const targets = await choosePages(store, request.category, 'targets');
  const counts = { peopleSpans: 0, suggestedSpans: 0, predicted: 0, empty: 0, notPredicted: 0 };
  for (const [done, { id }] of targets.entries()) {
    control.signal.throwIfAborted();
    control.report({ stage: COUNTING, done, total: targets.length });
    const { people, suggested, isPredicted } = await spansOf(store, request, id);
    counts.peopleSpans += people.length;
    counts.suggestedSpans += suggested.length;
    if (!isPredicted) counts.notPredicted++;
    else if (people.length + suggested.length > 0) counts.predicted++;
    else counts.empty++;
  }
  return {
    ...counts,
    fileName: `${request.category}.json`,
    targets: targets.length,
    htmlOffsets: haveHtmlOffsets(targets),
    rebuiltPages: targets.filter(hasRebuiltText).length,
  };
}

/** The submission's text, a page at a time. */
export async function* writeSubmission(
  store: Store,
  request: SubmissionRequest,
  control: JobControl,
): AsyncGenerator<string> {
  const { notPredicted, htmlOffsets } = await planSubmission(store, request, control);
  if (notPredicted > 0 && !request.partial) {
    throw new UserError({
      en: `Target pages not yet predicted: ${notPredicted}. Predict them, or choose a partial submission.`,
      ja: `未予測の対象ページが ${notPredicted} 件あります。予測するか、一部のみの提出を選んでください。`,
    });
  }
  const corpus = await openCorpus(store, request.category);
  const targets = await choosePages(store, request.category, 'targets');
  for (const [done, { id }] of targets.entries()) {
    control.signal.throwIfAborted();
    control.report({ stage: WRITING, done, total: targets.length });
    const { people, suggested } = await spansOf(store, request, id);
    const spans = [...people, ...suggested];
    if (spans.length > 0)
      yield submissionLines(await corpus.page(id), spans, corpus.ene, htmlOffsets);
  }
}

/** One page's part of a submission, in reading order. */
export function submissionLines(
  page: Page,
  spans: readonly Span[],
  ene: string | undefined,
  html: boolean,
): string {
  return spans
    .toSorted(compareSpans)
    .map((span) => formatRecord(recordOf(page, span, { ene, html })))
    .join('');
}

/** If any record has a kind of offset, the scorer needs it on every record. */
export function haveHtmlOffsets(pages: readonly PageSummary[]): boolean {
  return pages.length > 0 && pages.every(({ htmlMaps }) => htmlMaps);
}

export function hasRebuiltText({ sources }: PageSummary): boolean {
  return sources.every((kind) => kind === 'tokens');
}

async function spansOf(
  store: Store,
  { category, modelId, content }: SubmissionRequest,
  id: string,
): Promise<{ people: Span[]; suggested: Span[]; isPredicted: boolean }> {
  const suggestions =
    modelId === undefined ? undefined : await store.suggestions(category, modelId, id);
  const decisions = content === 'reviewed' ? await store.decisions(category, id) : [];
  const spans = submittedSpans({ labels: [], decisions, suggestions: suggestions ?? [] });
  return { ...spans, isPredicted: suggestions !== undefined };
}
