import * as v from 'valibot';
import { messageOf, type Message, type Problem } from '../corpus/problem.ts';
import { problemWith, readText, type InputFile } from './input-file.ts';
import { splitObjects } from './json-objects.ts';
import type { FiledRecord } from './record.ts';

export interface RecordFile {
  readonly records: FiledRecord[];
  readonly problems: Problem[];
}

const Whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Early versions of the reference pipeline wrote offsets as strings. */
const Count = v.union([Whole, v.pipe(v.string(), v.digits(), v.transform(Number), Whole)]);
const Name = v.pipe(v.string(), v.trim(), v.nonEmpty());
const Place = v.pipe(
  v.object({ line_id: Count, offset: Count }),
  v.transform(({ line_id, offset }) => ({ line: line_id, offset })),
);
const Offset = v.nullish(v.object({ start: Place, end: Place, text: v.nullish(v.string()) }));
const Fields = v.object({
  page_id: v.union([Name, Whole]),
  title: v.nullish(v.union([v.string(), v.number()])),
  attribute: Name,
  ENE: v.nullish(v.union([v.string(), v.number()])),
  html_offset: Offset,
  text_offset: Offset,
  token_offset: Offset,
});

export async function readRecordFile(file: InputFile): Promise<RecordFile> {
  try {
    return readRecords(file.path, await readText(file));
  } catch (error) {
    return { records: [], problems: [problemWith(file.path, error)] };
  }
}

/** Reads JSON lines, an array or indented records. A bad record costs only itself. */
export function readRecords(file: string, text: string): RecordFile {
  const records: FiledRecord[] = [];
  const problems: Problem[] = [];
  for (const { json, line } of splitObjects(text)) {
    const fields = parseFields(json);
    if ('en' in fields) problems.push({ file, line, cause: fields });
    else records.push(toRecord(fields, file, line));
  }
  // A file of another kind fails on every line, and the first says it all.
  return { records, problems: records.length > 0 ? problems : problems.slice(0, 1) };
}

function parseFields(json: string): v.InferOutput<typeof Fields> | Message {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return notJson(messageOf(error).en);
  }
  const { success, output, issues } = v.safeParse(Fields, value, { abortEarly: true });
  if (success) return output;
  const field = v.getDotPath(issues[0]);
  if (field === null) return notJson(issues[0].message.slice(0, 80));
  if (issues[0].input === undefined) {
    return { en: `The record has no ${field}.`, ja: `レコードに ${field} がありません。` };
  }
  const shown = JSON.stringify(issues[0].input).slice(0, 40);
  return { en: `${field} cannot be ${shown}.`, ja: `${field} の値 ${shown} は使えません。` };
}

function notJson(detail: string): Message {
  return {
    en: `This is not a complete JSON record (${detail}).`,
    ja: `完全な JSON レコードではありません（${detail}）。`,
  };
}

function toRecord(fields: v.InferOutput<typeof Fields>, file: string, line: number): FiledRecord {
  const quoted = (offset: v.InferOutput<typeof Offset>): unknown =>
    offset ? { ...offset, text: offset.text?.replace(/\r\n?/g, '\n') } : undefined;
  return {
    pageId: String(fields.page_id),
    title: String(fields.title ?? '') || undefined,
    attribute: fields.attribute,
    ene: String(fields.ENE ?? '').trim() || undefined,
    htmlOffset: quoted(fields.html_offset) as FiledRecord['htmlOffset'],
    textOffset: quoted(fields.text_offset) as FiledRecord['textOffset'],
    tokenOffset: quoted(fields.token_offset) as FiledRecord['tokenOffset'],
    file,
    line,
  };
}
