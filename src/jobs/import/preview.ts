import type { Problem } from '../../corpus/problem.ts';
import { problemWith, type InputFile } from '../../formats/input-file.ts';
import { baseName } from '../../formats/paths.ts';
import { openDumps } from '../dumps/find.ts';
import { previewDump, type DumpPreview } from '../dumps/preview.ts';
import type { Store } from '../store.ts';
import { fold } from './names.ts';
import type { Batch, ImportPlan } from './plan.ts';

export interface CategoryPreview {
  readonly name: string;
  readonly pages: number;
  /** Those of which the store has nothing yet. */
  readonly newPages: number;
  readonly labelledPages: number;
  readonly sourceBytes: number;
  /** About what the new pages will take in the browser's storage. */
  readonly neededBytes: number;
}

/** What an import found. It is plain data, so it can leave a worker. */
export interface ImportPreview {
  readonly categories: readonly CategoryPreview[];
  readonly dumps: readonly DumpPreview[];
  readonly results: readonly { readonly name: string; readonly records: number }[];
  /** The categories that this import's ENE definitions could add. */
  readonly definitions: readonly { name: string; japaneseName?: string; attributes: number }[];
  readonly listedPages: number;
  readonly problems: readonly Problem[];
}

/** Compressed, pages take about a third of their files, and each has its rows in the database. */
const STORED_SHARE = 0.33;
const [PAGE_ROW_BYTES, RECORD_BYTES] = [500, 600];
/** wikiextractor cuts a dump into thousands of files. The first few stand for the rest. */
const DUMP_SAMPLE = { files: 500, articles: 5000 };

export async function previewImport(
  store: Store,
  plan: ImportPlan,
  signal: AbortSignal,
): Promise<ImportPreview> {
  const { survey, batches } = plan;
  const problems = [...plan.problems];
  const taken = new Set([...(await store.categories()), ...batches].map(({ name }) => fold(name)));
  return {
    categories: batches.map(previewBatch),
    dumps: await previewDumps(plan, problems, signal),
    results: survey.results.map(({ path, records }) => ({
      name: baseName(path),
      records: records.length,
    })),
    definitions: survey.definitions.flatMap(({ name, japaneseName, attributes }) => {
      const count = attributes.filter(({ extracted }) => extracted).length;
      return count > 0 && !taken.has(fold(name)) ? { name, japaneseName, attributes: count } : [];
    }),
    listedPages: survey.targets.length,
    problems,
  };
}

function previewBatch({ name, pages, labels, stored }: Batch): CategoryPreview {
  let [newPages, sourceBytes, neededBytes] = [0, 0, 0];
  for (const [id, files] of pages) {
    const bytes = files.reduce((sum, { file }) => sum + sizeOf(file), 0);
    sourceBytes += bytes;
    if (stored.has(id)) continue;
    newPages++;
    neededBytes += STORED_SHARE * bytes + PAGE_ROW_BYTES;
  }
  for (const [id, records] of labels?.byPage ?? []) {
    if (!stored.has(id)) neededBytes += RECORD_BYTES * records.length;
  }
  const labelledPages = labels?.byPage.size ?? 0;
  return {
    name,
    pages: pages.size,
    newPages,
    labelledPages,
    sourceBytes,
    neededBytes: Math.round(neededBytes),
  };
}

/** A file that is gone is reported when it is read. */
function sizeOf({ blob }: InputFile): number {
  try {
    return blob.size;
  } catch {
    return 0;
  }
}

async function previewDumps(
  { dumps }: ImportPlan,
  problems: Problem[],
  signal: AbortSignal,
): Promise<DumpPreview[]> {
  const previews: DumpPreview[] = [];
  let articles = 0;
  for (const found of dumps) {
    for await (const dump of openDumps([found], (...fault) =>
      problems.push(problemWith(...fault)),
    )) {
      previews.push(await previewDump(dump, signal));
      articles += previews.at(-1)!.articles.length;
      break;
    }
    if (previews.length >= DUMP_SAMPLE.files || articles >= DUMP_SAMPLE.articles) break;
  }
  const sizes = dumps.map(({ file }) => sizeOf(file));
  const sum = (list: number[]): number => list.reduce((total, size) => total + size, 0);
  const part = sum(sizes.slice(0, previews.length)) / sum(sizes);
  return previews.map((one) => ({ ...one, share: one.share && one.share * part }));
}
