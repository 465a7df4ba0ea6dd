import { renderBlocks } from './blocks.ts';
import { expand } from './expand.ts';
import { renderExternalLinks } from './links.ts';
import { GAP } from './markup.ts';
import { callOf } from './templates/call.ts';
import { renderTemplate } from './templates/index.ts';
import { isInfobox } from './templates/infobox.ts';

/** All templates together may write this many times the page's length, however they nest. */
const MAX_GROWTH = 50;
const MAGIC_WORD = /__(?:[A-Z]{3,20}|目次(?:非表示|強制)?|節編集非表示)__/g;
/** Brackets with nothing left in them but what went with a missing age. */
const EMPTIED_BRACKETS = /[（(][\s、,満]{0,4}\x7f[\x7f\s、,歳]{0,20}[）)]/g;

/** An article's body as HTML, and the name of each template that was left out of it. */
export function renderWikitext(
  wikitext: string,
  title: string,
): { html: string; dropped: string[] } {
  const dropped: string[] = [];
  let allowance = MAX_GROWTH * (wikitext.length + 100);
  const expanded = expand(wikitext.replace(/\r\n?/g, '\n'), (parts) => {
    const call = callOf(parts, title);
    const markup = allowance > 0 ? renderTemplate(call) : undefined;
    if (markup === undefined) dropped.push(call.name);
    allowance -= markup?.length ?? 0;
    return markup || GAP;
  });
  const text = renderExternalLinks(expanded)
    .replace(EMPTIED_BRACKETS, '')
    .replace(MAGIC_WORD, '')
    .replace(/<[a-z][^<>\n]*\n[^<>]{0,500}>/gi, (tag) => tag.replaceAll('\n', ' '));
  return { html: renderBlocks(text), dropped };
}

export function infoboxesIn(wikitext: string): string[] {
  const names: string[] = [];
  expand(wikitext, (parts) => {
    const call = callOf(parts, '');
    if (isInfobox(call)) names.push(call.name);
    return 'x';
  });
  return names;
}
