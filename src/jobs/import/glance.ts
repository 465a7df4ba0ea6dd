import { Parser } from 'htmlparser2';
import { openPage } from '../../corpus/page.ts';
import type { SourceTexts } from '../store.ts';

/** More text than a title is looked for in. */
const HEAD_LENGTH = 1200;

/**
 * A page's title, at a fraction of the price of opening it: no layout and no maps are built.
 * Undefined if its HTML does not give its plain text, which only opening it can sort out.
 */
export function glanceAt(id: string, { html, plain }: SourceTexts): { title: string } | undefined {
  let head = plain?.slice(0, HEAD_LENGTH) ?? '';
  if (html !== undefined && plain !== undefined && !gives(html, plain)) return undefined;
  if (html !== undefined && plain === undefined) {
    const parser = new Parser({ ontext: (run) => (head += run) });
    let at = 0;
    while (at < html.length && head.length < HEAD_LENGTH)
      parser.write(html.slice(at, (at += HEAD_LENGTH)));
    if (at >= html.length) parser.end();
  }
  return { title: openPage(id, { plain: head.slice(0, HEAD_LENGTH) }).title };
}

function gives(html: string, plain: string): boolean {
  let text = '';
  new Parser({ ontext: (run) => (text += run) }).end(html);
  return text.trimEnd() === plain.trimEnd();
}
