/** The second pass of an import: reads the pages, and writes them a few at a time. */
import { append } from '../../corpus/lists.ts';
import type { Problem } from '../../corpus/problem.ts';
import { inMemory, readBytes, type InputFile } from '../../formats/input-file.ts';
import { MAX_PAGE_BYTES } from '../../formats/limits.ts';
import type { JobControl } from '../job.ts';
import { compareIds, type PageWrite, type SourceKind, type Store } from '../store.ts';
import { byPath } from './names.ts';
import { joinPage } from './page.ts';
import type { Batch, ImportPlan } from './plan.ts';
import { readSources, secondCopy, type PageFile, type ReadSource } from './sources.ts';
import { isForeign, type ChosenVocabulary } from './vocabulary.ts';

/** A batch on its way into the store, and what has become of it so far. */
export interface Loading {
  readonly batch: Batch;
  readonly vocabulary: ChosenVocabulary;
  /** Saves the category once it has a page, so that unreadable files leave no empty category behind. */
  save(): Promise<void>;
  readonly newIds: Set<string>;
  readonly changedIds: Set<string>;
  /** Pages of which some file was not taken. */
  readonly refusedIds: Set<string>;
  setAside: number;
}

/** Some of a page's files. In a tar they may lie far apart, and then a page has several visits. */
interface Visit {
  readonly loading: Loading;
  readonly id: string;
  readonly files: PageFile[];
  /** Its records are checked once all its files are there. */
  readonly isLast: boolean;
}

interface Read extends Visit {
  sources: ReadSource[];
  readonly problems: Problem[];
}

/** For each page that has visits to come, the paths of the sources that it has had. */
type Earlier = Map<string, { [Kind in SourceKind]?: string }>;

/** Pages a transaction. The first are few, so that there is soon something to read. */
const [FIRST_CHUNK, CHUNK] = [8, 64];
const IMPORTING = { en: 'Importing pages', ja: 'ページを読み込んでいます' };

export async function loadPages(
  store: Store,
  plan: ImportPlan,
  loadings: readonly Loading[],
  problems: Problem[],
  control: JobControl,
): Promise<void> {
  const visits = visitsOf(plan, loadings);
  const chunks = chunksOf(visits);
  const earlier: Earlier = new Map();
  let done = 0;
  const advance = (pages: number): void => {
    control.report({ stage: IMPORTING, done: (done += pages), total: visits.length });
    control.signal.throwIfAborted();
  };
  advance(0);

  // While one chunk is joined, the next is being read and the one before is being written.
  let reading = readChunk(chunks[0]);
  let writing = Promise.resolve();
  try {
    for (const [nth, chunk] of chunks.entries()) {
      const reads = await reading;
      reading = readChunk(chunks[nth + 1] ?? []);
      if (chunk.some(({ loading, id }) => loading.batch.stored.has(id))) await writing;
      for (const read of reads) await dropSecondCopies(store, read, earlier);
      const writes = await joinChunk(store, reads, problems);
      await writing;
      control.signal.throwIfAborted();
      writing = store.writePages(writes).then(() => advance(chunk.length));
      // It is awaited later, and must not count as unhandled until then.
      writing.catch(() => undefined);
    }
  } finally {
    await writing;
  }
}

/** Pages in the order of their ids, then files that must be read in their archive's order. */
function visitsOf({ request, survey }: ImportPlan, loadings: readonly Loading[]): Visit[] {
  const visits: Visit[] = [];
  const inTurn = new Map<PageFile, Visit[]>();
  for (const loading of loadings) {
    const { name, pages, labels } = loading.batch;
    const { waitingIds } = loading.vocabulary;
    const isOwn = ({ file }: PageFile): boolean => !isForeign(loading.vocabulary, file.path);
    const ids = new Set([...pages.keys(), ...(labels?.byPage.keys() ?? []), ...waitingIds]);
    for (const id of [...ids].sort(compareIds)) {
      const files = (pages.get(id) ?? []).filter(isOwn);
      // A doccano file can say that a page was labelled and has no value.
      const isLabelled = labels?.byPage.has(id) || files.some(({ details }) => details?.isLabelled);
      if (!(request.wanted?.(name, isLabelled) ?? true)) continue;
      const free = files
        .filter(({ file }) => !file.sequential)
        .sort((a, b) => byPath(a.file, b.file));
      const later = files.filter(({ file }) => file.sequential);
      if (free.length > 0 || later.length === 0) {
        visits.push({ loading, id, files: free, isLast: later.length === 0 });
      }
      for (const file of later) {
        append(inTurn, file, { loading, id, files: [file], isLast: file === later.at(-1) });
      }
    }
  }
  for (const page of survey.pages) visits.push(...(inTurn.get(page) ?? []));
  return visits;
}

function chunksOf(visits: readonly Visit[]): Visit[][] {
  const chunks: Visit[][] = [[]];
  for (const visit of visits) {
    if (chunks.at(-1)!.length === Math.min(FIRST_CHUNK * 2 ** (chunks.length - 1), CHUNK))
      chunks.push([]);
    chunks.at(-1)!.push(visit);
  }
  return chunks;
}

/** Reads all at once, but for files that must be read in turn. A page's visits become one. */
async function readChunk(chunk: readonly Visit[]): Promise<Read[]> {
  const pages = new Map<string, Visit>();
  const held = new Map<PageFile, PageFile>();
  for (const visit of chunk) {
    for (const page of visit.files) {
      if (page.file.sequential && !held.has(page))
        held.set(page, { ...page, file: await hold(page.file) });
    }
    const key = keyOf(visit);
    const files = visit.files.map((page) => held.get(page) ?? page);
    pages.set(key, { ...visit, files: [...(pages.get(key)?.files ?? []), ...files] });
  }
  return Promise.all(
    [...pages.values()].map(async (visit) => {
      const problems: Problem[] = [];
      return { ...visit, sources: await readSources(visit.id, visit.files, problems), problems };
    }),
  );
}

function keyOf({ id, loading }: Visit): string {
  return JSON.stringify([loading.batch.name, id]);
}

/** The first copy of a source counts, however far from it a second lies in a tar. */
async function dropSecondCopies(store: Store, read: Read, earlier: Earlier): Promise<void> {
  const { loading, id, sources } = read;
  const paths = earlier.get(keyOf(read)) ?? {};
  read.sources = sources.filter(({ kind }) => !paths[kind]);
  for (const { kind, path, text } of sources) {
    const first = paths[kind];
    if (!first) paths[kind] = path;
    else if (text !== (await store.sources(loading.batch.name, id, [kind]))[kind])
      read.problems.push({ file: path, cause: secondCopy(first, id) });
  }
  if (read.isLast) earlier.delete(keyOf(read));
  else earlier.set(keyOf(read), paths);
}

/** The file with its bytes in memory, or with the fault that reading them met. */
async function hold(file: InputFile): Promise<InputFile> {
  try {
    return { ...file, blob: inMemory(await readBytes(file.blob, MAX_PAGE_BYTES)) };
  } catch (error) {
    return { ...file, blob: { size: 0, arrayBuffer: () => Promise.reject(error) } };
  }
}

async function joinChunk(
  store: Store,
  reads: readonly Read[],
  problems: Problem[],
): Promise<PageWrite[]> {
  const joined = await Promise.all(
    reads.map(({ loading: { batch, vocabulary }, id, files, sources, isLast }) =>
      joinPage(store, {
        category: batch.name,
        id,
        sources,
        records: (isLast && batch.labels?.byPage.get(id)) || [],
        details: files.find(({ details }) => details)?.details,
        vocabulary: vocabulary.words,
        isStored: batch.stored.has(id),
        isLoose: files.length > 0 ? !batch.filed.has(id) : undefined,
      }),
    ),
  );
  for (const [nth, { write, before, ...page }] of joined.entries()) {
    const { loading, id } = reads[nth];
    for (const problem of [...reads[nth].problems, ...page.problems]) problems.push(problem);
    if (!page.tookAll || reads[nth].problems.length > 0) loading.refusedIds.add(id);
    loading.setAside += page.newSetAside;
    if (write ?? before) await loading.save();
    if (!write) continue;
    loading.batch.stored.add(id);
    if (write.summary && !loading.newIds.has(id)) loading[before ? 'changedIds' : 'newIds'].add(id);
  }
  return joined.flatMap(({ write }) => write ?? []);
}
