import { decodeHTMLStrict } from 'entities/decode';
import * as v from 'valibot';
import { decodeText } from '../input-file.ts';
import { pageName } from '../wikitext/names.ts';
import { ENDS_EARLY, type Entry, type FormatReader } from './article.ts';
import { idFromTitle } from './articles.ts';
import { SAVED_TITLE } from './sniff.ts';

// Every skin states these in the script that configures the page.
const ID = /"wgArticleId":\s*([1-9]\d*)/;
const NAMESPACE = /"wgNamespaceNumber":\s*(-?\d+)/;
const CATEGORIES = /"wgCategories":\s*(\[[^[\]]*\])/;
const Names = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(v.string())), []);
const AFTER_ARTICLE = /class="?printfooter|<\/html>/;
/** The parser's report, in a comment, lists the templates that took longest. */
const TIMED_TEMPLATE = /^ *[\d.]+% +[\d.]+ +\d+ (?:Template|テンプレート):(.+)$/gm;

/** One page of today's Wikipedia, as a browser saves it. */
export function savedReader(): FormatReader {
  return { cut: () => -1, read: () => undefined, end: (rest) => [savedArticle(decodeText(rest))] };
}

function savedArticle(html: string): Entry {
  const title = decodeHTMLStrict(SAVED_TITLE.exec(html)![1]);
  if (Number(NAMESPACE.exec(html)?.[1] ?? 0) !== 0) return 'namespace';
  if (!AFTER_ARTICLE.test(html)) return ENDS_EARLY;
  return {
    id: ID.exec(html)?.[1] ?? idFromTitle(title),
    title,
    templates: Array.from(html.matchAll(TIMED_TEMPLATE), (match) => pageName(match[1])),
    wikiCategories: v.parse(Names, CATEGORIES.exec(html)?.[1]),
    markup: 'html',
    source: html,
  };
}
