import type { Lines, TextIndex, TextRange } from './offsets.ts';

// MediaWiki's own words around an article. Text rebuilt from tokens may lack some characters.
const BEFORE_BODY = /^\s*(?:移動先.\s*案内.\s*検索|ナビゲーションに移動|検索に移動)/;
const AFTER_BODY = /^\s*(?:「https?:.*」から取得|Retrieved from "https?:)/;
/** The site's header ends well within this many lines. */
const HEADER_LINES = 80;

/** Finds the article in a page that has no HTML. A text without the site's menus is all article. */
export function findBody(text: Lines<TextIndex>): TextRange {
  let first = 0;
  let last = text.count - 1;
  for (let line = 0; line < Math.min(HEADER_LINES, last); line++) {
    if (BEFORE_BODY.test(text.slice(text.line(line)))) first = line + 1;
  }
  for (let line = last; line > first; line--) {
    if (AFTER_BODY.test(text.slice(text.line(line)))) {
      last = line - 1;
      break;
    }
  }
  return { start: text.line(first).start, end: text.line(last).end };
}
