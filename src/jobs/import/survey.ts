/** The first pass of an import: what each file is. It reads all but pages and dumps. */
import { xxhash64 } from 'hash-wasm';
import { inChunks } from '../../corpus/lists.ts';
import type { Problem } from '../../corpus/problem.ts';
import { DamagedError } from '../../formats/archive/faults.ts';
import { walkFiles } from '../../formats/archive/walk.ts';
import { BACKUP_IS_NOT_DATA, hasBackupName } from '../../formats/backup.ts';
import { isDoccano, readDoccanoPage } from '../../formats/doccano.ts';
import { SNIFF_BYTES, sniffDump } from '../../formats/dump/sniff.ts';
import { readDefinitions, readTargets, type Definition } from '../../formats/ene.ts';
import {
  inMemory,
  problemWith,
  readBytes,
  readHead,
  type InputFile,
} from '../../formats/input-file.ts';
import { readObjects, splitObjects } from '../../formats/json-objects.ts';
import {
  ArchiveLimitError,
  checkSize,
  MAX_PAGE_BYTES,
  MAX_TEXT_BYTES,
} from '../../formats/limits.ts';
import { roleOf, stemOf, type PageRole, type Whereabouts } from '../../formats/paths.ts';
import { readRecordFile } from '../../formats/record-reader.ts';
import type { FiledRecord } from '../../formats/record.ts';
import { endsSurvey, watched, type FoundDump } from '../dumps/find.ts';
import { noteOn } from '../export-notes.ts';
import type { JobControl } from '../job.ts';
import type { ImportRequest } from './report.ts';
import type { PageFile } from './sources.ts';

export type FoundPage = PageRole & PageFile;
export type FoundVocabulary = Whereabouts & { readonly file: InputFile };

export interface FoundLabels {
  readonly path: string;
  readonly category: string;
  readonly records: readonly FiledRecord[];
  readonly ene?: string;
}

export interface FoundResult {
  /** The same for the same name and records. */
  readonly id: string;
  readonly path: string;
  readonly records: readonly FiledRecord[];
}

/** The pages that lie in one kind of place, such as `html/Airport/`. */
export interface Place extends Whereabouts {
  readonly isTokens: boolean;
  readonly ids: Set<string>;
}

export interface Survey {
  /** In the order of the walk. */
  readonly pages: FoundPage[];
  readonly places: Map<string, Place>;
  readonly labels: FoundLabels[];
  /** `_for_view` files, which are read only if their twin is missing. */
  readonly twins: { readonly category: string; readonly file: InputFile }[];
  readonly vocabularies: FoundVocabulary[];
  readonly results: FoundResult[];
  readonly definitions: Definition[];
  readonly targets: [id: string, enes: string[]][];
  readonly dumps: FoundDump[];
  /** The paths of the files that were read, or will be, other than pages. */
  readonly used: string[];
  readonly ignored: string[];
  /** The archives of which nothing counts, though `onPageFile` may have had some pages. */
  readonly unsound: string[];
  readonly problems: Problem[];
}

const LOOKING = { en: 'Looking through the files', ja: 'ファイルを調べています' };
const NO_RECORDS = { en: 'The file has no records.', ja: 'ファイルにレコードがありません。' };
const REBUILT = {
  en: 'Text that was rebuilt from tokens is not loaded. Its labels go on the page’s own tokens, plain text or HTML. Such pages',
  ja: 'トークンから復元したテキストは読み込みません。ラベルは、そのページのトークン・プレーンテキスト・HTML に付けます。該当するページ',
};
const SLOW_ARCHIVE_BYTES = 5e6;
/** A line of a doccano file holds a whole page. */
const JSON_HEAD_BYTES = 2 << 20;
/** Dumps are XML, saved pages, wikiextractor's `wiki_00`, or JSON. */
const MAY_BE_DUMP = /(?:^|\/)[^./]+$|\.(?:xml(?:-p\w+)?|html?|txt)$/i;

export async function surveyFiles(request: ImportRequest, control: JobControl): Promise<Survey> {
  // What a damaged archive added to these is taken back. `dumps` must stay last.
  const lists = {
    pages: [],
    labels: [],
    twins: [],
    vocabularies: [],
    results: [],
    definitions: [],
    targets: [],
    dumps: [],
  };
  const survey: Survey = {
    ...lists,
    places: new Map(),
    used: [],
    ignored: [],
    unsound: [],
    problems: [],
  };
  for await (const given of request.files) {
    control.signal.throwIfAborted();
    const role = roleOf(given.path);
    if ('id' in role) {
      await takePage(survey, request, { ...role, file: given });
      continue;
    }
    const lengths = Object.values<unknown[]>(lists).map(({ length }) => length);
    let isLooking = role.kind === 'archive' && given.blob.size > SLOW_ARCHIVE_BYTES;
    const root = watched(given, (share) => {
      control.signal.throwIfAborted();
      if (isLooking) control.report({ stage: LOOKING, done: Math.floor(100 * share), total: 100 });
    });
    const onFault = (path: string, error: unknown): void => {
      control.signal.throwIfAborted();
      survey.problems.push(problemWith(path, error));
      const isUnsound = error instanceof DamagedError || error instanceof ArchiveLimitError;
      if (!isUnsound || path !== given.path) return;
      survey.unsound.push(path);
      Object.values<unknown[]>(lists).forEach((list, nth) => (list.length = lengths[nth]));
    };
    const isArchive = role.kind === 'archive';
    if (isArchive) survey.used.push(given.path);
    for await (const file of walkFiles([isArchive ? root : given], onFault)) {
      await take(survey, request, file).catch((error) => {
        survey.used.push(file.path);
        onFault(file.path, error);
      });
      const dump = survey.dumps.at(-1);
      if (dump?.file === file && endsSurvey(file)) {
        // Unpacking all of it, only to list its parts, could take an hour.
        survey.dumps.splice(lengths.at(-1)!, Infinity, { file: given });
        break;
      }
    }
    isLooking = false;
  }
  control.signal.throwIfAborted();
  return survey;
}

async function take(survey: Survey, request: ImportRequest, file: InputFile): Promise<void> {
  const role = roleOf(file.path);
  if ('id' in role) return takePage(survey, request, { ...role, file });
  let isUsed = true;
  if (role.kind === 'vocabulary') {
    const blob = inMemory(await readBytes(file.blob, MAX_PAGE_BYTES));
    survey.vocabularies.push({ ...role, file: { path: file.path, blob } });
  } else if (role.kind === 'labels') {
    if (request.results === 'all') await takeResult(survey, file);
    else if (role.forView) survey.twins.push({ category: role.category, file });
    else await takeLabels(survey, role.category, file);
  } else if (role.kind === 'records') {
    isUsed = await takeJson(survey, request, file);
  } else if (hasBackupName(file.path)) {
    survey.problems.push({ file: file.path, cause: BACKUP_IS_NOT_DATA });
  } else {
    const head = MAY_BE_DUMP.test(file.path) && (await readHead(file.blob, SNIFF_BYTES));
    isUsed = head && takeDump(survey, file, head);
  }
  (isUsed ? survey.used : survey.ignored).push(file.path);
}

async function takePage(survey: Survey, request: ImportRequest, page: FoundPage): Promise<void> {
  const { kind, id, category, folder, file } = page;
  const key = `${kind === 'tokens'}/${category}/${folder}`;
  if (!survey.places.has(key)) {
    survey.places.set(key, { isTokens: kind === 'tokens', category, folder, ids: new Set() });
  }
  survey.places.get(key)!.ids.add(id);
  if (request.onPageFile) await request.onPageFile(file, page);
  else survey.pages.push(page);
}

export async function takeLabels(survey: Survey, category: string, file: InputFile): Promise<void> {
  const records = await recordsOf(survey, file);
  survey.labels.push({ path: file.path, category, records });
}

async function recordsOf({ problems }: Survey, file: InputFile): Promise<FiledRecord[]> {
  const read = await readRecordFile(file);
  for (const problem of read.problems) problems.push(problem);
  if (read.records.length + read.problems.length === 0) {
    problems.push({ file: file.path, cause: NO_RECORDS });
  }
  return read.records;
}

/** JSON that is not a `_dist` file is known by its first objects. False if it is left unread. */
async function takeJson(survey: Survey, request: ImportRequest, file: InputFile): Promise<boolean> {
  const head = await readHead(file.blob, JSON_HEAD_BYTES);
  // Not strict: the head may end inside a character, and each reader names a wrong encoding.
  const [a, b, c] = splitObjects(new TextDecoder().decode(head));
  // The first line may be a bad one.
  const firsts = [a, b, c].filter((piece) => piece !== undefined);
  const has = (key: string): boolean =>
    firsts.some(({ json }) => RegExp(`"${key}"\\s*:`).test(json));
  const keep = <Value>(list: Value[], read: { values: Value[]; problems: Problem[] }): void => {
    for (const value of read.values) list.push(value);
    for (const problem of read.problems) survey.problems.push(problem);
  };
  if (firsts.some(isDoccano)) await takeDoccano(survey, request, file);
  else if (has('ENE_id')) keep(survey.definitions, await readDefinitions(file));
  else if (takeDump(survey, file, head)) return true;
  else if (has('ENEs') && !has('attribute')) {
    keep(survey.targets, await readTargets(file));
  } else if (request.results === 'skip') return false;
  else await takeResult(survey, file);
  return true;
}

function takeDump({ dumps }: Survey, file: InputFile, head: Uint8Array): boolean {
  const format = sniffDump(file.path, head);
  if (format) dumps.push({ file, format });
  return format !== undefined;
}

async function takeResult(survey: Survey, file: InputFile): Promise<void> {
  await keepResult(survey, file.path, await recordsOf(survey, file));
}

async function keepResult(survey: Survey, path: string, records: FiledRecord[]): Promise<void> {
  let id = stemOf(path);
  for (const chunk of inChunks(records, 1000)) {
    const spans = chunk.map((record) => ({ ...record, file: undefined, line: undefined }));
    id = await xxhash64(id + JSON.stringify(spans));
  }
  if (records.length > 0) survey.results.push({ id: `result:${id}`, path, records });
}

/** Each line is a page's plain text with its labels. */
async function takeDoccano(survey: Survey, request: ImportRequest, file: InputFile): Promise<void> {
  const groups = new Map<string, FoundLabels & { records: FiledRecord[] }>();
  const encoder = new TextEncoder();
  const rebuilt: string[] = [];
  let size = 0;
  for await (const pieces of readObjects(file)) {
    for (const piece of pieces) {
      const { page, problems } = readDoccanoPage(file.path, piece);
      for (const problem of problems) survey.problems.push(problem);
      if (!page) continue;
      const { id, title, isLabelled, ene, category = request.category ?? stemOf(file.path) } = page;
      if (!groups.has(category))
        groups.set(category, { path: file.path, category, ene, records: [] });
      for (const record of page.records) groups.get(category)!.records.push(record);
      if (request.results === 'all') continue;
      if (page.plain === undefined) {
        rebuilt.push(id);
        continue;
      }
      const blob = inMemory(encoder.encode(page.plain));
      if (!request.onPageFile) checkSize((size += blob.size), MAX_TEXT_BYTES);
      await takePage(survey, request, {
        kind: 'plain',
        id,
        category,
        details: { title, isLabelled },
        file: { path: `${file.path}/${id}`, blob, sequential: true },
      });
    }
  }
  for (const cause of noteOn(rebuilt, REBUILT)) survey.problems.push({ file: file.path, cause });
  if (request.results !== 'all') for (const group of groups.values()) survey.labels.push(group);
  else
    await keepResult(
      survey,
      file.path,
      [...groups.values()].flatMap(({ records }) => records),
    );
}
