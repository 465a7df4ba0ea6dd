import { Tokenizer } from 'htmlparser2';
import { HtmlWriter, type Attributes, type Element } from '../wikitext/html-writer.ts';

const BODY_ID = /<div\s[^<>]*\bid="?mw-content-text\b/;

/**
 * The article in Parsoid's HTML or in a page of the site, without its metadata, menus and scripts,
 * which are most of its size. The writer pairs the tags, in linear time however they nest.
 */
export function cleanHtml(page: string): string {
  const bodyStart = page.search(BODY_ID);
  const html = page.slice(Math.max(bodyStart, 0));
  const writer = new HtmlWriter();
  let body: Element | undefined;
  let [tag, name, value] = ['', '', ''];
  let attributes = new Map<string, string>();

  const open = (selfClosing: boolean): void => {
    const known: Attributes = Object.fromEntries(attributes);
    const classes = known.class ?? '';
    const isBody = bodyStart >= 0 && !body;
    // These wrap text that stands at the top of the article.
    const wraps = isBody || (tag === 'div' && /\bmw-(?:parser-output|heading)\b/.test(classes));
    const thumb = tag === 'figure' ? 'thumb tright' : tag === 'figcaption' && 'thumbinner';
    const element = writer.open(tag, thumb ? { class: thumb } : wraps ? {} : known, wraps);
    if (isBody) body = element;
    if (selfClosing) writer.end(element);
  };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    {},
    {
      ontext: (start, end) => writer.text(html.slice(start, end)),
      ontextentity: (codePoint) => writer.text(String.fromCodePoint(codePoint)),
      onopentagname(start, end) {
        [tag, attributes] = [html.slice(start, end).toLowerCase(), new Map()];
      },
      onattribname: (start, end) => ([name, value] = [html.slice(start, end).toLowerCase(), '']),
      onattribdata: (start, end) => (value += html.slice(start, end)),
      onattribend: () => attributes.set(name, value),
      onopentagend: () => open(false),
      onselfclosingtag: () => open(true),
      onclosetag(start, end) {
        writer.close(html.slice(start, end).toLowerCase());
        if (body && !writer.isOpen(body)) tokenizer.pause();
      },
      onattribentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return writer.finish();
}
