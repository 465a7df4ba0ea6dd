import { decodeHTMLStrict } from 'entities/decode';
import type { Attributes, Element, HtmlWriter } from './html-writer.ts';
import { GAP, LINK_TAG, setOf } from './markup.ts';

/** The tags that wikitext allows. Any other, such as `<script>`, is text there too. */
const ALLOWED = setOf(`
  abbr b bdi bdo big blockquote br caption center cite code data dd del dfn div dl dt em font h1 h2
  h3 h4 h5 h6 hr i ins kbd li mark noinclude ol onlyinclude p poem pre q rb rp rt rtc ruby s samp
  small span strike strong sub sup table tbody td tfoot th thead time tr tt u ul var wbr ${LINK_TAG}`);
const TOKEN = /<(\/?)([a-z][a-z\d]{0,11})(?=[\s/>])([^<>]*)>|'{2,}/gi;
const ATTRIBUTE = /\b(class|style|colspan|rowspan)\s*=\s*(?:"([^"]*)|'([^']*)|([^\s"']+))/gi;

/** Writes one line's or cell's text, tags and emphasis. Emphasis ends with it. */
export function writeInline(writer: HtmlWriter, gapped: string): void {
  const text = gapped.replaceAll(GAP, '');
  const emphasis: { b?: Element; i?: Element } = {};
  const toggle = (tag: 'b' | 'i'): void => {
    if (emphasis[tag]) writer.endInline(emphasis[tag]);
    emphasis[tag] = emphasis[tag] ? undefined : writer.open(tag);
  };
  let at = 0;
  const writeUpTo = (end: number): void => {
    const run = text.slice(at, end);
    writer.text(run.includes('&') ? decodeHTMLStrict(run) : run);
  };

  for (let match; (match = TOKEN.exec(text));) {
    const { 0: token, 1: slash, 2: written, 3: rest, index } = match;
    const name = written?.toLowerCase();
    if (name && !ALLOWED.has(name)) continue;
    writeUpTo(index);
    at = index + token.length;
    if (!name) {
      if (token.length === 4) writer.text("'");
      if (token.length > 2) toggle('b');
      if (token.length === 2 || token.length > 4) toggle('i');
      continue;
    }
    const tag = name === LINK_TAG ? 'a' : name;
    if (slash && tag !== 'br') writer.close(tag);
    else if (rest.endsWith('/')) writer.end(writer.open(tag));
    else writer.open(tag, attributesIn(rest));
  }
  writeUpTo(text.length);
  writer.endInline(emphasis.i);
  writer.endInline(emphasis.b);
}

export function attributesIn(text: string): Attributes {
  if (!text.includes('=')) return {};
  return Object.fromEntries(
    Array.from(text.matchAll(ATTRIBUTE), ([, name, double, single, unquoted]) => [
      name.toLowerCase(),
      double ?? single ?? unquoted,
    ]),
  );
}
