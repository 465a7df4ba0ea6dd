import type { ArticleFacts } from './article.ts';
import { searchFor } from './byte-search.ts';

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
const MAX_SEARCHES = 16;
const COMMON_WORDS = ['infobox', '基礎情報'];
/** A page's name has at most 255 bytes, and twice that when escaped. */
export const NAME_BYTES = 600;

type ByteTest = (bytes: Uint8Array) => boolean;

export function sieveOf(filter: DumpFilter): Sieve {
  const [templates, categories] = [filter.templates, filter.wikiCategories].map((names = []) =>
    names.map(withoutNamespace),
  );
  const [title, id, template, category] = [filter.titles, filter.ids, templates, categories].map(
    matcherOf,
  );
  const tests = [templates, categories].map(testsFor).filter(({ length }) => length > 0);
  return {
    title,
    id,
    mayPass: (record) => tests.every((list) => list.some((test) => test(record))),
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

/** Tests of which one passes any page that has one of the names. None if we cannot be sure. */
function testsFor(names: readonly string[]): ByteTest[] {
  const spellings = names.filter((name) => name !== '').map(sureWords);
  if (spellings.length > MAX_SEARCHES || spellings.some(({ length }) => length === 0)) return [];
  return spellings.flatMap((words) => {
    // Some JSON writers escape everything that is not ASCII.
    const escaped = words.map((word) =>
      word.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    );
    return (escaped.join() === words.join() ? [words] : [words, escaped]).map(together);
  });
}

/** The parts of a name that no format escapes and whose case a byte search can ignore, rarest first. */
function sureWords(name: string): string[] {
  const words = folded(name).match(/[a-z\d\p{Lo}\p{Lm}]+/gu) ?? [];
  const rarity = (word: string): number =>
    COMMON_WORDS.includes(word) ? 0 : new TextEncoder().encode(word).length;
  return words.toSorted((a, b) => rarity(b) - rarity(a));
}

function together(words: readonly string[]): ByteTest {
  const [first, ...others] = words.map(searchFor);
  return (bytes) => {
    for (let at = first(bytes); at >= 0; at = first(bytes, at + 1)) {
      const near = bytes.subarray(Math.max(at - NAME_BYTES, 0), at + NAME_BYTES);
      if (others.every((search) => search(near) >= 0)) return true;
    }
    return false;
  };
}

/** The ids in pasted text or a file: numbers between spaces or commas, in either width. */
export function readIds(text: string): string[] {
  const words = text.normalize('NFKC').split(/[\s,、]+/);
  const ids = words.map((word) => word.replaceAll('"', '')).filter((word) => word !== '');
  // A spreadsheet's column has a heading.
  return /^(?:page_?)?id$/i.test(ids[0]) ? ids.slice(1) : ids;
}
