import type { Lines, Position, Range, TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import type { Message } from '../corpus/problem.ts';
import type { Quoted, ShinraRecord } from '../formats/record.ts';
import { couldBeRebuiltFrom } from '../formats/tokens.ts';

/** Where a record's offsets lead in the plain text, why they lead nowhere, or that it is too early. */
export type Placement = { range: TextRange } | { cause: Message } | undefined;

const SHOWN_CHARACTERS = 40;

/** Places a record by the best kind of offset that it and the page share. */
export function placeRecord(page: Page, record: ShinraRecord): Placement {
  if (record.textOffset) return placeText(page, record.textOffset);
  return placeHtml(page, record) ?? placeTokens(page, record);
}

export function placeText(page: Page, quoted: Quoted): NonNullable<Placement> {
  return locate('text_offset', page.text, quoted, (found) => readsAs(page, found, quoted.text!));
}

export function placeHtml({ html }: Page, { htmlOffset }: ShinraRecord): Placement {
  if (!html || !htmlOffset) return undefined;
  const markup = locate('html_offset', html.lines, htmlOffset, (found, range) => {
    // Some systems quote the value without its tags.
    const value = html.toText(range);
    return [found, value && html.text.slice(value.start, value.end)].includes(htmlOffset.text);
  });
  if ('cause' in markup) return markup;
  const range = html.toText(markup.range);
  if (range) return { range };
  return {
    cause: {
      en: 'html_offset covers only tags.',
      ja: 'html_offset の範囲にはタグしかありません。',
    },
  };
}

/** Whether `found`, a piece of the page's text, is `quote` as far as the page can tell. */
export function readsAs(page: Page, found: string, quote: string): boolean {
  return page.textFrom === 'tokens' ? couldBeRebuiltFrom(found, quote) : found === quote;
}

function placeTokens(page: Page, { tokenOffset }: ShinraRecord): Placement {
  if (!page.tokens || !tokenOffset) return undefined;
  const { start, end } = tokenOffset;
  const first = page.tokens[start.line]?.[start.offset];
  const last = page.tokens[end.line]?.[end.offset - 1];
  if (!first || !last) return outside('token_offset', tokenOffset);
  return placeText(page, {
    start: { line: start.line, offset: first.start },
    end: { line: end.line, offset: last.end },
    text: tokenOffset.text,
  });
}

function locate<Index extends number>(
  field: string,
  lines: Lines<Index>,
  quoted: Quoted,
  matchesQuote: (found: string, range: Range<Index>) => boolean,
): { range: Range<Index> } | { cause: Message } {
  const range = lines.indexes(quoted);
  if (!range || range.start === range.end) return outside(field, quoted);
  if (quoted.text === undefined || matchesQuote(lines.slice(range), range)) return { range };
  const [quote, found] = [quoted.text, lines.slice(range)].map(shorten);
  return {
    cause: {
      en: `${field} quotes “${quote}”, but the page has “${found}” there. The page may be from another snapshot.`,
      ja: `${field} の文字列は「${quote}」ですが、ページのその位置は「${found}」です。ページの版が異なる可能性があります。`,
    },
  };
}

function outside(field: string, { start, end }: Range<Position<number>>): { cause: Message } {
  const place = `${start.line}:${start.offset}–${end.line}:${end.offset}`;
  return {
    cause: {
      en: `${field} ${place} is empty or outside the page. The page may be from another snapshot.`,
      ja: `${field} ${place} は空か、ページの範囲外です。ページの版が異なる可能性があります。`,
    },
  };
}

function shorten(text: string): string {
  const characters = Array.from(text.replaceAll('\n', '⏎'));
  const cut = characters.length > SHOWN_CHARACTERS ? '…' : '';
  return characters.slice(0, SHOWN_CHARACTERS).join('') + cut;
}
