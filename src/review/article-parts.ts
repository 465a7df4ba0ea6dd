import type { LayoutNode } from '../corpus/layout.ts';
import { bisect, overlaps, type TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';

/** Whether any of a range is in the article or its title, and not in menus, scripts or styles. */
export function isInArticle(page: Page, range: TextRange): boolean {
  if (overlaps(page.body, range)) return !page.layout || !isCode(page.layout, range);
  const title = titleRange(page);
  return title !== undefined && overlaps(title, range);
}

/** The page's own heading, which comes before the body and can hold a value too. */
export function titleRange({ text, body, title }: Page): TextRange | undefined {
  for (let line = text.lineAt(body.start) - 1; line >= 0; line--) {
    const range = text.line(line);
    if (text.slice(range).trim() === title) return range;
  }
  return undefined;
}

function isCode({ kind, children }: LayoutNode, range: TextRange): boolean {
  if (kind === 'code') return true;
  const around = children.at(bisect(children.length, (nth) => children[nth].end >= range.end));
  return around !== undefined && around.start <= range.start && isCode(around, range);
}
