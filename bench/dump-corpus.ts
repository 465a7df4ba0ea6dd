// A dump of invented towns, mixed as Japanese Wikipedia's is: a third of the pages are redirects,
// one in twelve is in another namespace, and one in a hundred is an airport for a filter to find.
import { escapeUTF8 } from 'entities/escape';
import { renderWikitext } from '../src/formats/wikitext/render.ts';
import { townPage } from './town-page.ts';

export interface DumpPage {
  readonly id: number;
  readonly title: string;
  readonly namespace: number;
  readonly redirect?: string;
  readonly template: string;
  readonly category: string;
  readonly wikitext: string;
}

export const isAirport = (id: number): boolean =>
  id % 300 === 1 || id % 300 === 103 || id % 300 === 202;

function sectionsOf(nth: number): string {
  const { html } = townPage(nth);
  return html
    .slice(html.indexOf('<h2>'), html.indexOf('<table class="navbox">'))
    .replace(/<sup.*?<\/sup>/g, `<ref>{{Cite web|url=https://example.org/${nth}|title=資料}}</ref>`)
    .replace(/<a [^>]*>([^<]*)<\/a>/g, '[[$1]]')
    .replace(/<h2><span[^>]*>([^<]*)<\/span>/g, '== $1 ==')
    .replaceAll('<li>', '* ')
    .replace(/<\/?(?:h2|p|ul|li)>/g, '');
}

/** Articles have about `pageBytes` of wikitext. The real mean is near the default. */
export function* generatePages(pages: number, pageBytes = 6000): Generator<DumpPage> {
  let [lines, towns] = [[] as string[], 0];
  for (let id = 1; id <= pages; id++) {
    const kind = isAirport(id) ? '空港' : '市';
    const [title, template, category] = [`第${id}${kind}`, `Infobox ${kind}`, `日本の${kind}`];
    const page = { id, title, namespace: id % 12 === 8 ? 4 : 0, template, category };
    if (id % 3 === 0) {
      yield { ...page, redirect: `第${id - 1}市`, wikitext: `#転送 [[第${id - 1}市]]` };
      continue;
    }
    let body = '';
    for (let bytes = 0; bytes < pageBytes;) {
      if (lines.length === 0) lines = sectionsOf(towns++).split('\n').reverse();
      const line = `${lines.pop()}\n`;
      body += line;
      bytes += Buffer.byteLength(line);
    }
    const founded = `{{Start date|${1880 + (id % 140)}|${1 + (id % 12)}|${1 + (id % 28)}}}`;
    const infobox = `{{${template}\n|名前 = ${title}\n|国 = {{JPN}}\n|設立 = ${founded}\n}}`;
    const lead = `'''${title}'''（{{lang-en|No. ${id}}}）は、[[日本]]の${kind}。`;
    yield { ...page, wikitext: `${infobox}\n${lead}\n${body}[[Category:${category}]]` };
  }
}

/** MediaWiki's XML, a piece at a time. */
export function* generateDump(pages: number, pageBytes?: number): Generator<string> {
  yield '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="ja">\n';
  for (const { id, title, namespace, redirect, wikitext } of generatePages(pages, pageBytes)) {
    yield `  <page>
    <title>${title}</title>
    <ns>${namespace}</ns>
    <id>${id}</id>${redirect ? `\n    <redirect title="${redirect}" />` : ''}
    <revision>
      <id>${id * 37}</id>
      <timestamp>2022-06-11T18:12:16Z</timestamp>
      <contributor>
        <username>Example</username>
        <id>${id % 997}</id>
      </contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="${Buffer.byteLength(wikitext)}" xml:space="preserve">${escapeUTF8(wikitext)}</text>
    </revision>
  </page>\n`;
  }
  yield '</mediawiki>\n';
}

/** CirrusSearch's pairs of lines, with everything but ASCII escaped as it is there. */
export function* generateCirrus(pages: number): Generator<string> {
  for (const { id, title, namespace, redirect, template, category, wikitext } of generatePages(
    pages,
  )) {
    if (redirect || namespace) continue;
    const text = wikitext.replace(/<ref>.*?<\/ref>|[[\]{}=*\n]/g, '');
    const page = {
      template: [`Template:${template}`],
      text,
      source_text: wikitext,
      namespace,
      category: [category],
      title,
    };
    const escaped = JSON.stringify(page).replace(
      /[^ -~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    yield `{"index":{"_type":"_doc","_id":"${id}"}}\n${escaped}\n`;
  }
}

/** Enterprise's lines, whose HTML has Parsoid's attributes on every link. */
export function* generateEnterprise(pages: number): Generator<string> {
  for (const { id, title, namespace, redirect, template, category, wikitext } of generatePages(
    pages,
  )) {
    if (redirect || namespace) continue;
    const html = renderWikitext(wikitext, title).html.replace(
      /<a>([^<]*)/g,
      '<a rel="mw:WikiLink" href="./$1" title="$1" id="mwAg">$1',
    );
    const page = {
      name: title,
      identifier: id,
      version: { identifier: id * 37, editor: { identifier: id % 997, name: 'Example' } },
      namespace: { identifier: namespace },
      article_body: { html: `<html><body><section>${html}</section></body></html>`, wikitext },
      categories: [{ name: `Category:${category}` }],
      templates: [{ name: `Template:${template}` }],
    };
    yield `${JSON.stringify(page)}\n`;
  }
}
