const COMMENT = /<!--.*?(?:-->|$)/gs;
const TEMPLATE = /\{\{(?:\s*(?:template|テンプレート)\s*:)?([^{}|<>[\]#]+)(?=\||\}\})/gi;
const CATEGORY = /\[\[\s*(?:category|カテゴリ)\s*:([^[\]|\n]+)/gi;

/** A page's name as MediaWiki spells it: with single spaces, and a capital first. */
export function pageName(written: string): string {
  const name = written.replace(/[\s_\u200e\u200f]+/g, ' ').trim();
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** The templates and categories that wikitext names, found without parsing it. */
export function namesIn(wikitext: string): { templates: string[]; categories: string[] } {
  const text = wikitext.replace(COMMENT, '');
  const all = (pattern: RegExp): string[] =>
    [...new Set(Array.from(text.matchAll(pattern), (match) => match[1]))].map(pageName);
  return { templates: all(TEMPLATE), categories: all(CATEGORY) };
}
