import * as v from 'valibot';
import { messageOf, type Message, type Problem } from '../corpus/problem.ts';
import { problemWith, type InputFile } from './input-file.ts';
import { readObjects } from './json-objects.ts';

/** Reads a file of JSON objects of one shape. A bad one costs only itself. */
export async function readValues<Fields, Value>(
  file: InputFile,
  schema: v.GenericSchema<unknown, Fields>,
  convert: (fields: Fields, line: number) => Value,
): Promise<{ values: Value[]; problems: Problem[] }> {
  const values: Value[] = [];
  const problems: Problem[] = [];
  try {
    for await (const pieces of readObjects(file)) {
      for (const { json, line } of pieces) {
        const parsed = parseValue(json, schema);
        if ('value' in parsed) values.push(convert(parsed.value, line));
        else problems.push({ file: file.path, line, ...parsed });
      }
      if (values.length === 0 && problems.length > HOPELESS) break;
    }
  } catch (error) {
    return { values: [], problems: [problemWith(file.path, error)] };
  }
  return { values, problems: worthTelling(problems, values.length) };
}

/** With this many bad objects and no good one, the rest of a file is not worth reading. */
const HOPELESS = 1000;

/** A file of another kind fails on every line, and the first says it all. */
export function worthTelling(problems: Problem[], good: number): Problem[] {
  return good > 0 ? problems : problems.slice(0, 1);
}

export function parseValue<Fields>(
  json: string,
  schema: v.GenericSchema<unknown, Fields>,
): { value: Fields } | { cause: Message } {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return { cause: notJson(messageOf(error).en) };
  }
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  return success ? { value: output } : { cause: causeOf(issues[0]) };
}

function causeOf(issue: v.BaseIssue<unknown>): Message {
  const field = v.getDotPath(issue);
  if (field === null) return notJson(issue.message.slice(0, 80));
  if (issue.input === undefined) {
    return { en: `The record has no ${field}.`, ja: `レコードに ${field} がありません。` };
  }
  const shown = shownJson(issue.input, 40);
  return { en: `${field} cannot be ${shown}.`, ja: `${field} の値 ${shown} は使えません。` };
}

/** The start of a value's JSON. It looks no further, since a value may nest deeper than the stack. */
export function shownJson(value: unknown, length: number): string {
  let left = length;
  return JSON.stringify(value, (_, part: unknown) => (left-- > 0 ? part : null)).slice(0, length);
}

function notJson(detail: string): Message {
  return {
    en: `This is not a complete JSON record (${detail}).`,
    ja: `完全な JSON レコードではありません（${detail}）。`,
  };
}
