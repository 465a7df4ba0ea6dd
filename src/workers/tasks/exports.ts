import type { Message } from '../../corpus/problem.ts';
import {
  openConversion,
  type Conversion,
  type ConversionPlan,
  type ConvertRequest,
} from '../../jobs/convert/convert.ts';
import { noteOn } from '../../jobs/export-notes.ts';
import { concatenated } from '../../jobs/read-ahead.ts';
import {
  planSubmission,
  submissionName,
  writeSubmission,
  type SubmissionPlan,
  type SubmissionRequest,
} from '../../jobs/submission.ts';
import { ExportStore } from '../../storage/export-store.ts';
import { blobOf, zipOf } from '../download.ts';
import type { TaskContext } from './context.ts';

/** The same choices for one category or several. */
type ForGroup<Request> = Omit<Request, 'category' | 'modelId'> & {
  readonly categories: readonly string[];
};
export type GroupSubmission = ForGroup<SubmissionRequest>;
export type GroupConversion = ForGroup<ConvertRequest>;

const OUTDATED = {
  en: '“Predict all targets” brings suggestions up to date with your latest corrections. Targets that have older ones',
  ja: '「全対象ページを予測」で、最新の修正を候補に反映できます。それより前の候補のままの対象ページ',
};

export async function countSubmission(
  group: GroupSubmission,
  { store: { db }, control }: TaskContext,
): Promise<SubmissionPlan[]> {
  const store = new ExportStore(db);
  const plans: SubmissionPlan[] = [];
  for (const request of await requestsOf(store, group)) {
    const plan = await planSubmission(store, request, control);
    const outdated =
      request.content === 'reviewed' ? await store.outdatedIds(request.category) : [];
    plans.push({ ...plan, notes: [...noteOn(outdated, OUTDATED), ...plan.notes] });
  }
  return plans;
}

/** One category's file, or with `zipped` a zip that has one for each. */
export async function exportSubmission(
  { zipped, ...group }: GroupSubmission & { readonly zipped: boolean },
  { store: { db }, control }: TaskContext,
): Promise<Blob> {
  const store = new ExportStore(db);
  const files = (await requestsOf(store, group)).map((request) => ({
    path: submissionName(request.category),
    content: () => writeSubmission(store, request, control),
  }));
  return zipped ? zipOf(store, files, control) : blobOf(files[0].content(), 'application/json');
}

export async function countConversion(
  group: GroupConversion,
  { store: { db }, control }: TaskContext,
): Promise<ConversionPlan[]> {
  const conversions = await conversionsOf(new ExportStore(db), group, control, []);
  return conversions.map(({ plan }) => plan);
}

/** `warnings` tell what turned out to be lost as the file was written. */
export async function exportConversion(
  { zipped, ...group }: GroupConversion & { readonly zipped: boolean },
  { store: { db }, control }: TaskContext,
): Promise<{ file: Blob; warnings: Message[] }> {
  const store = new ExportStore(db);
  const warnings: Message[] = [];
  const conversions = await conversionsOf(store, group, control, warnings);
  const files = concatenated(conversions.map((conversion) => conversion.files));
  if (zipped) return { file: await zipOf(store, files, control), warnings };
  const [only] = files;
  // With a type that it knows, the browser may add its own extension to the name.
  return { file: await blobOf(only.content(), 'application/octet-stream'), warnings };
}

function requestsOf(
  { db }: ExportStore,
  { categories, ...choices }: GroupSubmission,
): Promise<SubmissionRequest[]> {
  return Promise.all(
    categories.map(async (category) => {
      const modelId = (await db.currentModels.get(category))?.modelId;
      return { ...choices, category, modelId };
    }),
  );
}

function conversionsOf(
  store: ExportStore,
  { categories, ...choices }: GroupConversion,
  control: TaskContext['control'],
  warnings: Message[],
): Promise<Conversion[]> {
  return Promise.all(
    categories.map((category) =>
      openConversion(store, { ...choices, category }, control, (warning) => warnings.push(warning)),
    ),
  );
}
