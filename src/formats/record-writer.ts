import { bisect, type Position, type TextRange, type TokenIndex } from '../corpus/offsets.ts';
import type { Page, Token } from '../corpus/page.ts';
import { UserError } from '../corpus/problem.ts';
import type { Span } from '../corpus/span.ts';
import type { Quoted, ShinraRecord } from './record.ts';

/** A span as a record, with `text_offset` and the other kinds of offset that are asked for. */
export function recordOf(
  page: Page,
  span: Span,
  { ene, html, tokens }: { ene?: string; html?: boolean; tokens?: boolean },
): ShinraRecord {
  const range = rangeOf(page, span);
  const text = page.text.slice(range);
  const source = html ? page.html : undefined;
  const markup = source?.toHtml(range);
  return {
    pageId: page.id,
    title: page.title,
    attribute: span.attribute,
    ene,
    htmlOffset: source && { ...source.lines.positions(markup!), text: source.lines.slice(markup!) },
    textOffset: { start: span.start, end: span.end, text },
    tokenOffset: tokens && page.tokens ? tokenOffsetOf(page, page.tokens, span) : undefined,
  };
}

export function rangeOf({ id, text }: Pick<Page, 'id' | 'text'>, span: Span): TextRange {
  const range = text.indexes(span);
  if (range) return range;
  throw new UserError({
    en: `A span of ${span.attribute} lies outside page ${id}.`,
    ja: `${span.attribute} のスパンがページ ${id} の範囲外にあります。`,
  });
}

/** One line of a SHINRA file, with its line end. */
export function formatRecord(record: ShinraRecord): string {
  const fields = {
    page_id: record.pageId,
    title: record.title,
    attribute: record.attribute,
    ENE: record.ene,
    html_offset: formatOffset(record.htmlOffset),
    text_offset: formatOffset(record.textOffset),
    token_offset: formatOffset(record.tokenOffset),
  };
  return `${JSON.stringify(fields)}\n`;
}

function formatOffset(quoted: Quoted<Position<number>> | undefined): object | undefined {
  const place = ({ line, offset }: Position<number>): object => ({ line_id: line, offset });
  return quoted && { start: place(quoted.start), end: place(quoted.end), text: quoted.text };
}

/** The span, widened to the edges of its tokens. */
function tokenOffsetOf(
  page: Page,
  lines: readonly (readonly Token[])[],
  { start, end }: Span,
): Quoted<Position<TokenIndex>> {
  const [firstLine, lastLine] = [lines[start.line] ?? [], lines[end.line] ?? []];
  const first = bisect(firstLine.length, (nth) => firstLine[nth].end > start.offset);
  const after = bisect(lastLine.length, (nth) => lastLine[nth].start >= end.offset);
  const widened = page.text.indexes({
    start: { line: start.line, offset: firstLine[first]?.start ?? start.offset },
    end: { line: end.line, offset: lastLine[after - 1]?.end ?? end.offset },
  });
  return {
    start: { line: start.line, offset: first as TokenIndex },
    end: { line: end.line, offset: after as TokenIndex },
    text: widened ? page.text.slice(widened) : '',
  };
}
