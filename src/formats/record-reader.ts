import * as v from 'valibot';
import type { Problem } from '../corpus/problem.ts';
import type { InputFile } from './input-file.ts';
import type { JsonPiece } from './json-objects.ts';
import { parseValue, readValues, worthTelling } from './json-values.ts';
import type { FiledRecord } from './record.ts';

export interface RecordFile {
  readonly records: FiledRecord[];
  readonly problems: Problem[];
}

export const Whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Early versions of the reference pipeline wrote offsets as strings. */
const Count = v.union([Whole, v.pipe(v.string(), v.digits(), v.transform(Number), Whole)]);
export const Name = v.pipe(v.string(), v.trim(), v.nonEmpty());
export const PageId = v.pipe(v.union([Name, Whole]), v.transform(String));
const Place = v.pipe(
  v.object({ line_id: Count, offset: Count }),
  v.transform(({ line_id, offset }) => ({ line: line_id, offset })),
);
const Offset = v.nullish(v.object({ start: Place, end: Place, text: v.nullish(v.string()) }));
const Fields = v.object({
  page_id: PageId,
  title: v.nullish(v.union([v.string(), v.number()])),
  attribute: Name,
  ENE: v.nullish(v.union([v.string(), v.number()])),
  html_offset: Offset,
  text_offset: Offset,
  token_offset: Offset,
  score: v.fallback(v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))), undefined),
});

/** Reads JSON lines, an array or indented records. A bad record costs only itself. */
export async function readRecordFile(file: InputFile): Promise<RecordFile> {
  const { values, problems } = await readValues(file, Fields, (fields, line) =>
    toRecord(fields, file.path, line),
  );
  return { records: values, problems };
}

export function recordsOf(file: string, pieces: Iterable<JsonPiece>): RecordFile {
  const records: FiledRecord[] = [];
  const problems: Problem[] = [];
  for (const { json, line } of pieces) {
    const parsed = parseValue(json, Fields);
    if ('cause' in parsed) problems.push({ file, line, ...parsed });
    else records.push(toRecord(parsed.value, file, line));
  }
  return { records, problems: worthTelling(problems, records.length) };
}

function toRecord(fields: v.InferOutput<typeof Fields>, file: string, line: number): FiledRecord {
  const quoted = (offset: v.InferOutput<typeof Offset>): unknown =>
    offset ? { ...offset, text: offset.text?.replace(/\r\n?/g, '\n') } : undefined;
  return {
    pageId: fields.page_id,
    title: String(fields.title ?? '') || undefined,
    attribute: fields.attribute,
    ene: String(fields.ENE ?? '').trim() || undefined,
    htmlOffset: quoted(fields.html_offset) as FiledRecord['htmlOffset'],
    textOffset: quoted(fields.text_offset) as FiledRecord['textOffset'],
    tokenOffset: quoted(fields.token_offset) as FiledRecord['tokenOffset'],
    ...(fields.score !== undefined && { score: fields.score }),
    file,
    line,
  };
}
