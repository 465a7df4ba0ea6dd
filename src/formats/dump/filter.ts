import type { ArticleFacts } from './article.ts';
import { searchFor, type Search } from './byte-search.ts';

/**
 * Which articles to take. An article must match one entry of each list that has any. Case is
 * ignored, `_` is a space, and `*` stands for any text.
 */
export interface DumpFilter {
  readonly titles?: readonly string[];
  readonly ids?: readonly string[];
  readonly templates?: readonly string[];
  readonly wikiCategories?: readonly string[];
}

/** A filter, made ready to decide on each page as early as it can. */
export interface Sieve {
  /** Absent where the filter has no such list. */
  readonly title?: (title: string) => boolean;
  readonly id?: (id: string) => boolean;
  /** False only if no article in these undecoded bytes can have the templates and categories. */
  mayPass(record: Uint8Array): boolean;
  passes(article: ArticleFacts): boolean;
}

const NAMESPACE = /^\s*(?:template|category|テンプレート|カテゴリ)\s*:/i;
/** With more names than this, one parse of the page is quicker than a search for each. */
const MAX_SEARCHES = 64;

export function sieveOf(filter: DumpFilter): Sieve {
  const [templates, categories] = [filter.templates, filter.wikiCategories].map((names = []) =>
    names.map(withoutNamespace),
  );
  const [title, id, template, category] = [filter.titles, filter.ids, templates, categories].map(
    matcherOf,
  );
  const searches = [templates, categories].map(searchesFor).filter(({ length }) => length > 0);
  return {
    title,
    id,
    mayPass: (record) => searches.every((list) => list.some((search) => search(record) >= 0)),
    passes: (article) =>
      (!title || title(article.title)) &&
      (!id || id(article.id)) &&
      (!template || article.templates.some(template)) &&
      (!category || article.wikiCategories.some(category)),
  };
}

export function withoutNamespace(name: string): string {
  return name.replace(NAMESPACE, '').trim();
}

function folded(name: string): string {
  return name
    .replace(/[\s_]+/g, ' ')
    .trim()
    .normalize()
    .toLowerCase();
}

function matcherOf(entries: readonly string[] = []): ((name: string) => boolean) | undefined {
  const patterns = entries.map(folded).filter((entry) => entry !== '');
  if (patterns.length === 0) return undefined;
  const exact = new Set(patterns);
  const wild = patterns.filter((entry) => entry.includes('*')).map((entry) => entry.split('*'));
  return (name) => {
    const text = folded(name);
    return exact.has(text) || wild.some((parts) => fitsParts(text, parts));
  };
}

function fitsParts(text: string, parts: readonly string[]): boolean {
  let at = 0;
  for (const part of parts.slice(0, -1)) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(parts[0]) && text.slice(at).endsWith(parts.at(-1)!);
}

/** Searches of which one finds any page that has one of the names. None if we cannot be sure. */
function searchesFor(names: readonly string[]): Search[] {
  const words = names.filter((name) => name !== '').map(surestWord);
  if (words.includes('') || words.length > MAX_SEARCHES) return [];
  // Some JSON writers escape everything that is not ASCII.
  const escaped = words.map((word) =>
    word.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
  return [...new Set([...words, ...escaped])].map(searchFor);
}

/** The longest part of a name that no format escapes, and whose case a byte search can ignore. */
function surestWord(name: string): string {
  const words = folded(name).match(/[a-z\d\p{Lo}\p{Lm}]+/gu) ?? [];
  const bytes = (word: string): number => new TextEncoder().encode(word).length;
  return words.reduce((best, word) => (bytes(word) > bytes(best) ? word : best), '');
}

/** The ids in pasted text or a file: numbers between spaces or commas, in either width. */
export function readIds(text: string): string[] {
  const words = text.normalize('NFKC').split(/[\s,、]+/);
  const ids = words.map((word) => word.replaceAll('"', '')).filter((word) => word !== '');
  // A spreadsheet's column has a heading.
  return /^(?:page_?)?id$/i.test(ids[0]) ? ids.slice(1) : ids;
}
