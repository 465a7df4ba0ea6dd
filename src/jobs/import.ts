import { UserError, type Problem } from '../corpus/problem.ts';
import { problemWith, readFilledText } from '../formats/input-file.ts';
import { readVocabulary } from '../formats/tokens.ts';
import { joinPage } from './import-page.ts';
import type { CategoryReport, ImportReport, ImportRequest } from './import-report.ts';
import { sortFiles, type Batch } from './import-sort.ts';
import type { JobControl } from './job.ts';
import { compareIds, UNSORTED, type Store } from './store.ts';

export type { CategoryReport, ImportReport, ImportRequest };

/** Pages a transaction: more is faster, fewer holds less text and answers a cancel sooner. */
const CHUNK = 32;
const IMPORTING = { en: 'Importing pages', ja: 'ページを読み込んでいます' };

/**
 * Brings files into the store. A page is written whole or not at all, so after a cancel or a
 * failure the same import again does the rest, and adds nothing twice.
 */
export async function importFiles(
  store: Store,
  request: ImportRequest,
  control: JobControl,
): Promise<ImportReport> {
  const { batches, problems, ignored } = await sortFiles(store, request);
  const idLists = await Promise.all(batches.map((batch) => idsToVisit(store, batch, request)));
  const total = idLists.reduce((sum, ids) => sum + ids.length, 0);
  let done = 0;
  const advance = (pages: number): void => {
    done += pages;
    control.report({ stage: IMPORTING, done, total });
    control.signal.throwIfAborted();
  };

  const categories: CategoryReport[] = [];
  const adopted: string[][] = [];
  advance(0);
  for (const [nth, batch] of batches.entries()) {
    for (const problem of batch.problems) problems.push(problem);
    const { report, taken } = await importBatch(store, batch, idLists[nth], problems, advance);
    if (report) categories.push(report);
    adopted.push(taken);
  }
  const sorted = categories.length > 0 && categories.every(({ name }) => name !== UNSORTED);
  if (
    adopted.flat().length > 0 ||
    (sorted && !request.sample && (await store.category(UNSORTED)))
  ) {
    await store.forgetUnsorted(adopted.flat());
  }
  return { categories, problems, ignored };
}

async function importBatch(
  store: Store,
  batch: Batch,
  ids: readonly string[],
  problems: Problem[],
  advance: (pages: number) => void,
): Promise<{ report?: CategoryReport; taken: string[] }> {
  const { name } = batch.category;
  const vocabulary = await importVocabulary(store, batch, problems);
  const labelsBefore = await countLabels(store, name);
  const counts = { newPages: 0, changedPages: 0, setAside: 0 };
  const taken: string[] = [];
  let saved = false;

  for (let first = 0; first < ids.length; first += CHUNK) {
    const chunk = ids.slice(first, first + CHUNK);
    const joined = await Promise.all(
      chunk.map((id) => {
        const [files, records] = [batch.pages.get(id) ?? [], batch.byPage.get(id) ?? []];
        return joinPage(store, { category: name, id, files, records, vocabulary });
      }),
    );
    const writes = joined.flatMap(({ write }) => write ?? []);
    // Only now, so that a folder of unreadable files leaves no empty category behind.
    if (writes.length > 0 && !saved) await store.putCategory(batch.category);
    saved ||= writes.length > 0;
    await store.writePages(writes);

    for (const [nth, page] of joined.entries()) {
      if (page.write?.summary) counts[page.before ? 'changedPages' : 'newPages']++;
      counts.setAside += page.newSetAside;
      for (const problem of page.problems) problems.push(problem);
      if (page.tookAll && batch.adopted.has(chunk[nth])) taken.push(chunk[nth]);
    }
    advance(chunk.length);
  }

  if (!(await store.category(name))) return { taken };
  const { labels, awaitedPages } = await countLabels(store, name);
  const newLabels = Math.max(labels - labelsBefore.labels, 0);
  const awaitingVocabulary = vocabulary ? 0 : (await store.idsWithSource(name, 'tokens')).length;
  return { report: { name, ...counts, newLabels, awaitedPages, awaitingVocabulary }, taken };
}

/** The pages that get files or records, and those whose tokens waited for a vocabulary. */
async function idsToVisit(
  store: Store,
  batch: Batch,
  { wanted }: ImportRequest,
): Promise<string[]> {
  const { category, pages, byPage, vocabularies } = batch;
  const waiting = vocabularies.length > 0 ? await unusedTokenIds(store, category.name) : [];
  return [...new Set([...pages.keys(), ...byPage.keys(), ...waiting])]
    .filter((id) => wanted?.(category.name, byPage.has(id)) ?? true)
    .sort(compareIds);
}

/** Stored tokens are ids, so a vocabulary is replaced only while no page reads by it. */
async function importVocabulary(
  store: Store,
  { category, vocabularies }: Batch,
  problems: Problem[],
): Promise<readonly string[] | undefined> {
  const { name } = category;
  let current = await store.vocabulary(name);
  if (vocabularies.length === 0) return current;
  let settled = (await store.summaries(name)).some(({ sources }) => sources.includes('tokens'));
  for (const file of vocabularies) {
    try {
      const words = readVocabulary(await readFilledText(file));
      if (!settled) {
        await store.putCategory(category);
        await store.putVocabulary(name, words);
        [current, settled] = [words, true];
      } else if (words.join('\n') !== current?.join('\n')) {
        throw new UserError({
          en: `Not loaded: ${name} already has another vocab.txt. A category takes one tokeniser’s files.`,
          ja: `読み込みませんでした。${name} には別の vocab.txt があります。1つのカテゴリで使えるトークナイザは1種類です。`,
        });
      }
    } catch (error) {
      problems.push(problemWith(file.path, error));
    }
  }
  return current;
}

async function unusedTokenIds(store: Store, category: string): Promise<string[]> {
  const ids = new Set(await store.idsWithSource(category, 'tokens'));
  if (ids.size === 0) return [];
  for (const { id, sources } of await store.summaries(category)) {
    if (sources.includes('tokens')) ids.delete(id);
  }
  return [...ids];
}

async function countLabels(
  store: Store,
  category: string,
): Promise<{ labels: number; awaitedPages: number }> {
  const ids = await store.labelledIds(category);
  const pages = await Promise.all(ids.map((id) => store.labels(category, id)));
  return {
    labels: pages.reduce((sum, page) => sum + page!.spans.length, 0),
    awaitedPages: pages.filter((page) => page!.waiting.length > 0).length,
  };
}
