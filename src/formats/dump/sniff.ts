/**
 * `lines` is one JSON object a line (CirrusSearch, Enterprise, wikiextractor's `--json`, or any
 * with `title` and `text`), and `objects` the same indented or in an array. `docs` is
 * wikiextractor's own form, and `saved` one page that a browser saved.
 */
export type DumpFormat = 'xml' | 'lines' | 'objects' | 'docs' | 'saved';

/** How much of a file `sniffDump` wants to see. */
export const SNIFF_BYTES = 1 << 16;

const XML = /^\s*(?:<\?xml[^>]*>\s*)?<(?:mediawiki[\s>]|page>)/;
const DOCS = /^\s*<doc id="/;
export const SAVED_TITLE = /<title>([^<]{1,999}) [-–—] (?:Wikipedia|ウィキペディア)<\/title>/;
const JSON_START = /^\s*(?:\[\s*)?\{/;
const ONE_A_LINE = /^\s*\{[^\r\n]*(?:\}\s*\n|$)/;
/** SHINRA's records and target lists, and doccano's, have a title or a text too. */
const LABEL_KEYS = [
  'attribute',
  'ENEs',
  'label',
  'labels',
  'entities',
  'html_offset',
  'text_offset',
];
const CIRRUS_ACTION = /^\s*\{\s*"index"\s*:\s*\{/;

/** The kind of dump that a file is, from its first `SNIFF_BYTES` after decompression. */
export function sniffDump(path: string, head: Uint8Array): DumpFormat | undefined {
  // Not strict: the head may end inside a character, and the reader names a wrong encoding.
  const text = new TextDecoder().decode(head.subarray(0, SNIFF_BYTES));
  if (XML.test(text)) return 'xml';
  if (DOCS.test(text)) return 'docs';
  if (JSON_START.test(text)) {
    if (!CIRRUS_ACTION.test(text) && !isArticle(firstKeys(text), head)) return undefined;
    return ONE_A_LINE.test(text) ? 'lines' : 'objects';
  }
  // A file named by its page id is a page of a corpus, whose offsets count in it as it is.
  const saved = /\.html?$/i.test(path) && !/(?:^|\/)\d+(?: ?\(\d+\))?\.html?$/i.test(path);
  return saved && SAVED_TITLE.test(text) ? 'saved' : undefined;
}

function isArticle(keys: ReadonlySet<string>, head: Uint8Array): boolean {
  if (LABEL_KEYS.some((key) => keys.has(key))) return false;
  if (keys.has('article_body') || (keys.has('name') && keys.has('identifier'))) return true;
  // A long text may push the title out of the head.
  const cutShort = head.length >= SNIFF_BYTES && !keys.has('}');
  return (keys.has('text') || keys.has('source_text')) && (keys.has('title') || cutShort);
}

/** The keys of the first object, and `}` if it ends within the text. */
function firstKeys(text: string): Set<string> {
  const keys = new Set<string>();
  let depth = 0;
  for (const [token, name, colon] of text.matchAll(/"((?:[^"\\]+|\\.?)*)(?:"(\s*:)?|$)|[{}]/gs)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) return keys.add(token);
    else if (colon && depth === 1) keys.add(name);
  }
  return keys;
}
