import * as v from 'valibot';
import { messageOf } from '../../corpus/problem.ts';
import { decodeText } from '../input-file.ts';
import { ENDS_EARLY, type Entry, type FormatReader } from './article.ts';
import { extractedArticle, idFromTitle, plainArticle, wikitextArticle } from './articles.ts';
import { searchFor } from './byte-search.ts';
import { NAME_BYTES, withoutNamespace, type Sieve } from './filter.ts';
import { cutLines, type Cutter } from './records.ts';

const Id = v.nullish(v.pipe(v.union([v.string(), v.number()]), v.transform(String)));
const Title = v.pipe(
  v.string(),
  v.transform((title) => title.replace(/[\r\n\t]+/g, ' ').trim()),
  v.nonEmpty(),
);
const Named = v.nullish(v.array(v.object({ name: v.string() })), []);

/** CirrusSearch's, wikiextractor's, or anyone's with a title and a text. */
const TextPage = v.object({
  title: Title,
  text: v.nullish(v.string()),
  source_text: v.nullish(v.string()),
  id: Id,
  page_id: Id,
  pageid: Id,
  url: v.fallback(v.string(), ''),
  namespace: v.fallback(v.number(), 0),
  category: v.fallback(v.optional(v.array(v.string())), undefined),
});
const EnterprisePage = v.object({
  name: Title,
  identifier: v.number(),
  namespace: v.nullish(v.object({ identifier: v.number() })),
  article_body: v.nullish(v.object({ html: v.nullish(v.string()) })),
  templates: Named,
  categories: Named,
});
/** In CirrusSearch's dumps this line comes before each page, and holds its id. */
const Action = v.object({ index: v.object({ _id: Id, _type: v.optional(v.string()) }) });
const ACTION_BYTES = 200;

const NOT_A_PAGE = {
  en: 'Skipped: this is not a JSON object with a title and a text.',
  ja: 'title と text を持つ JSON オブジェクトではないため、飛ばしました。',
};
const OPEN = 0x7b;
/** For a look at bytes that may end inside a character. */
const lenient = new TextDecoder();

/** The dumps that hold one JSON object a page. */
export function jsonReader(sieve: Sieve, cut: Cutter): FormatReader {
  /** Set by the first page that is parsed, since the keys depend on the kind of dump. */
  let tests: { title?: ValueTest; id?: ValueTest } | undefined;
  let line = 0;
  let announced: v.InferOutput<typeof Action>['index'] | undefined;

  function mayPass(record: Uint8Array, id: string | null | undefined): boolean {
    if (!tests) return true;
    if ((id ? sieve.id?.(id) : tests.id?.(record)) === false) return false;
    return tests.title?.(record) !== false && sieve.mayPass(record);
  }

  function parsePage(value: unknown, id: string | null | undefined): Entry | undefined {
    const enterprise = v.safeParse(EnterprisePage, value);
    const [titleKey, idKey] = enterprise.success ? ['"name', '"identifier'] : ['"title', 'id'];
    tests ??= {
      title: sieve.title && valueTest(titleKey, sieve.title),
      id: sieve.id && valueTest(idKey, sieve.id),
    };
    return enterprise.success ? enterpriseArticle(enterprise.output) : textArticle(value, id);
  }

  function read(record: Uint8Array, last = false): Entry | undefined {
    const where = cut === cutLines ? { line: ++line } : {};
    const start = record.indexOf(OPEN);
    if (start < 0) {
      if (/^[\s\]]*$/.test(lenient.decode(record))) return undefined;
      return last ? ENDS_EARLY : { ...where, cause: NOT_A_PAGE };
    }
    const action = announced;
    announced = undefined;
    if (action?._type === 'namespace') return undefined;
    try {
      if (!last && record.length > ACTION_BYTES && !mayPass(record, action?._id)) return 'filtered';
      const value: unknown = JSON.parse(decodeText(record.subarray(start)));
      const parsed = v.safeParse(Action, value);
      if (!parsed.success) return parsePage(value, action?._id) ?? { ...where, cause: NOT_A_PAGE };
      announced = parsed.output.index;
      return undefined;
    } catch (error) {
      if (last) return ENDS_EARLY;
      return { ...where, cause: error instanceof SyntaxError ? NOT_A_PAGE : messageOf(error) };
    }
  }

  return { cut, read, end: (rest) => [read(rest, true), announced && ENDS_EARLY] };
}

function textArticle(value: unknown, announcedId: string | null | undefined): Entry | undefined {
  const parsed = v.safeParse(TextPage, value);
  if (!parsed.success) return undefined;
  const page = parsed.output;
  const { title, text, source_text: wikitext, category } = page;
  if (page.namespace !== 0) return 'namespace';
  const id = announcedId || page.page_id || page.pageid || page.id || idFromTitle(title);
  // CirrusSearch's `text` is one line without headings or infobox.
  if (wikitext) return wikitextArticle(id, title, wikitext, category);
  if (typeof text !== 'string') return undefined;
  const extracted = page.url.includes('?curid=');
  return extracted ? extractedArticle(id, title, text) : plainArticle(id, title, text, category);
}

function enterpriseArticle(page: v.InferOutput<typeof EnterprisePage>): Entry {
  const source = page.article_body?.html;
  if (page.namespace?.identifier) return 'namespace';
  if (!source) return 'empty';
  if (source.includes('rel="mw:PageProp/redirect"')) return 'redirect';
  const [templates, wikiCategories] = [page.templates, page.categories].map((list) =>
    list.map(({ name }) => withoutNamespace(name)),
  );
  const id = String(page.identifier);
  return { id, title: page.name, templates, wikiCategories, markup: 'html', source };
}

const VALUE = /^\s*:\s*("(?:[^"\\]|\\.)*"|\d+)/;

type ValueTest = (record: Uint8Array) => boolean;

/**
 * Whether a record may have a wanted value under a key with this ending, at any depth. A quote that
 * is not escaped cannot be inside a string, so no parse is needed to find the keys.
 */
function valueTest(ending: string, wanted: (value: string) => boolean): ValueTest {
  const search = searchFor(`${ending}"`);
  return (record) => {
    let found = false;
    for (let at = search(record); at >= 0; at = search(record, at + 1)) {
      const start = at + ending.length + 1;
      const value = VALUE.exec(lenient.decode(record.subarray(start, start + NAME_BYTES)))?.[1];
      if (value === undefined) continue;
      if (wanted(String(JSON.parse(value)))) return true;
      found = true;
    }
    return !found;
  };
}
