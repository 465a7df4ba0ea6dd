import { decodeXML } from 'entities/decode';
import { namesIn } from '../wikitext/names.ts';
import type { Entry } from './article.ts';

const REDIRECT = /^\s*[#＃](?:REDIRECT|転送|リダイレクト)\s*:?\s*\[\[/i;

/** `known` are the categories that the dump lists, which include those that templates add. */
export function wikitextArticle(
  id: string,
  title: string,
  wikitext: string,
  known?: readonly string[],
): Entry {
  if (REDIRECT.test(wikitext)) return 'redirect';
  if (!/\S/.test(wikitext)) return 'empty';
  const { templates, categories } = namesIn(wikitext);
  const wikiCategories = known ?? categories;
  return { id, title, templates, wikiCategories, markup: 'wikitext', source: wikitext };
}

export function plainArticle(
  id: string,
  title: string,
  text: string,
  wikiCategories: readonly string[] = [],
): Entry {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .filter((line) => line !== '');
  // Extractors often repeat the title as the first line.
  if (lines[0]?.trim() === title) lines.shift();
  if (lines.length === 0) return 'empty';
  const source = lines.join('\n');
  return { id, title, templates: [], wikiCategories, markup: 'plain', source };
}

/** wikiextractor escapes `&`, `<` and `>`, in JSON too, and may leave a redirect as an empty page. */
export function extractedArticle(id: string, title: string, text: string): Entry {
  return plainArticle(id, title, decodeXML(text));
}

/** A stable id for a page that came without one: 15 digits, longer than any of Wikipedia's. */
export function idFromTitle(title: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(title)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return String(10n ** 14n + (hash % (9n * 10n ** 14n)));
}
