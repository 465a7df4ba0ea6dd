/**
 * doccano's JSON lines for sequence labelling: a text and its spans on each line. Offsets count
 * code points from the start of the text. doccano carries any other field through its own import
 * and export, so a page keeps its id, title and category on the way there and back.
 */
import * as v from 'valibot';
import { bisect, Lines, type TextIndex } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import type { Message, Problem } from '../corpus/problem.ts';
import { compareSpans, type Span } from '../corpus/span.ts';
import type { JsonPiece } from './json-objects.ts';
import { shownJson } from './json-values.ts';
import { Name, Whole } from './record-reader.ts';
import { rangeOf } from './record-writer.ts';
import type { FiledRecord } from './record.ts';

export interface DoccanoPage {
  readonly id: string;
  readonly title?: string;
  readonly category?: string;
  readonly ene?: string;
  /** Line ends are `\n`. Absent if it was rebuilt from tokens, and would pass for the real text. */
  readonly plain?: string;
  /** They have `textOffset` alone, and fit `plain`. */
  readonly records: readonly FiledRecord[];
  /** It has a record, or its file says that people found no value in it. */
  readonly isLabelled: boolean;
}

/** Where the versions of doccano put the spans, from the newest to the oldest. */
const SPAN_FIELDS = ['label', 'entities', 'labels', 'annotations'] as const;
/** Each record quotes its text, so together they may cover a page only so many times. */
const MAX_COVERINGS = 100;
const ASTRAL = /[\u{10000}-\u{10ffff}]/u;

const Entity = v.union([
  v.tuple([Whole, Whole, Name]),
  v.pipe(
    v.object({ start_offset: Whole, end_offset: Whole, label: Name }),
    v.transform(
      ({ start_offset, end_offset, label }) => [start_offset, end_offset, label] as const,
    ),
  ),
]);
const Detail = v.fallback(
  v.optional(v.pipe(v.union([Name, v.number()]), v.transform(String))),
  undefined,
);
const Flag = v.fallback(v.optional(v.boolean()), undefined);
const Details = v.object({
  id: Detail,
  page_id: Detail,
  title: Detail,
  category: Detail,
  ENE: Detail,
  labelled: Flag,
  rebuilt: Flag,
});

/** One page as a line. `labelled` tells a page with no value from one that nobody has read. */
export function doccanoLine(
  page: Pick<Page, 'id' | 'title' | 'text'>,
  spans: readonly Span[],
  {
    category,
    ene,
    ...flags
  }: { category: string; ene?: string; labelled: boolean; rebuilt?: true },
): string {
  const { id, title, text } = page;
  const label = spans.toSorted(compareSpans).map((span) => {
    const { start, end } = rangeOf(page, span);
    return [text.codePointsBefore(start), text.codePointsBefore(end), span.attribute];
  });
  // doccano numbers pages itself, and may not give `id` back.
  const fields = { id, page_id: id, title, category, ENE: ene, ...flags, label, text: text.source };
  return `${JSON.stringify(fields)}\n`;
}

/** Tells doccano's JSON lines from others by a file's first object. */
export function isDoccano({ json }: Pick<JsonPiece, 'json'>): boolean {
  return parse(json) !== undefined;
}

/** Reads one object of the file. A bad span costs only itself. */
export function readDoccanoPage(
  file: string,
  { json, line }: JsonPiece,
): { page?: DoccanoPage; problems: Problem[] } {
  const parsed = parse(json);
  if (!parsed) return { problems: [{ file, line, cause: NOT_DOCCANO }] };
  const { fields, source, entities } = parsed;
  const details = v.parse(Details, { ...fields, ...(fields.meta as object | undefined) });
  const { title, category, ENE: ene, rebuilt } = details;
  const id = details.page_id ?? details.id ?? `${/([^/]*?)(?:\.\w+)?$/.exec(file)![1]}-${line}`;

  const text = new Lines<TextIndex>(source.replace(/\r\n?/g, '\n'));
  const indexAt = indexesInto(source);
  const records: FiledRecord[] = [];
  const causes: Message[] = [];
  let [lastEnd, covered] = [0, 0];
  for (const entity of entities) {
    const { success, output } = v.safeParse(Entity, entity);
    const [start, end] = success ? [indexAt(output[0]), indexAt(output[1])] : [];
    if (!success || start === undefined || end === undefined || start >= end) {
      causes.push(badSpan(entity, success));
      continue;
    }
    covered += end - start;
    if (covered > MAX_COVERINGS * source.length)
      return { problems: [{ file, line, cause: OVERCROWDED }] };
    lastEnd = Math.max(lastEnd, end);
    const quote = rebuilt ? undefined : text.slice({ start, end });
    const textOffset = { ...text.positions({ start, end }), text: quote };
    records.push({ pageId: id, title, attribute: output[2], ene, textOffset, file, line });
  }
  // Only doccano's own export has `Comments`.
  if ('Comments' in fields && ASTRAL.test(text.source.slice(0, lastEnd))) causes.push(MAY_BE_UTF16);

  const isLabelled = records.length > 0 || details.labelled === true;
  return {
    page: {
      id,
      title,
      category,
      ene,
      plain: rebuilt ? undefined : text.source,
      records,
      isLabelled,
    },
    problems: causes.map((cause) => ({ file, line, cause })),
  };
}

function parse(
  json: string,
): { fields: Record<string, unknown>; source: string; entities: unknown[] } | undefined {
  let fields: Record<string, unknown> | null;
  try {
    fields = JSON.parse(json) as typeof fields;
  } catch {
    return undefined;
  }
  const source = fields?.text ?? fields?.data;
  const lists = SPAN_FIELDS.map((name) => fields?.[name]).filter(
    // The labels of a whole text are strings.
    (list): list is unknown[] => Array.isArray(list) && typeof list[0] !== 'string',
  );
  if (!fields || typeof source !== 'string' || lists.length === 0) return undefined;
  return { fields, source, entities: lists.flat() };
}

/** From code points of `source` to indexes of its text, once `\r\n` is one character. */
function indexesInto(source: string): (codePoints: number) => TextIndex | undefined {
  const lines = new Lines<number>(source);
  const returns = Array.from(source.matchAll(/\r\n/g), ({ index }) => index);
  return (codePoints) => {
    const index = lines.indexAfter(codePoints);
    if (index > source.length) return undefined;
    return (index - bisect(returns.length, (nth) => returns[nth] >= index)) as TextIndex;
  };
}

function badSpan(entity: unknown, isWellFormed: boolean): Message {
  const shown = shownJson(entity, 80);
  if (isWellFormed) {
    return {
      en: `The span ${shown} is empty or outside the text.`,
      ja: `スパン ${shown} は空か、テキストの範囲外です。`,
    };
  }
  return {
    en: `The span ${shown} needs a start, an end and its label’s name. If labels are numbers, export from doccano as “JSONL (Text label)”.`,
    ja: `スパン ${shown} には開始位置・終了位置・ラベル名が必要です。ラベルが番号の場合は、doccano から「JSONL (Text label)」で書き出してください。`,
  };
}

const NOT_DOCCANO = {
  en: 'This is not a complete doccano line, with “text” and “label”.',
  ja: '「text」と「label」を持つ完全な doccano の行ではありません。',
};

const OVERCROWDED = {
  en: `Not loaded: the spans of this line cover its text more than ${MAX_COVERINGS} times.`,
  ja: `読み込みませんでした。この行のスパンの長さの合計が、テキストの ${MAX_COVERINGS} 倍を超えています。`,
};

const MAY_BE_UTF16 = {
  en: 'Check this page’s spans after characters such as 𠮷 or emoji. They were read as one character each, and doccano’s editor may have counted two.',
  ja: 'このページでは、𠮷 や絵文字より後ろのスパンを確認してください。1 文字として読み込みましたが、doccano の編集画面は 2 文字と数えることがあります。',
};
