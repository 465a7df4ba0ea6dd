import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { searchFor } from '../../../src/formats/dump/byte-search.ts';
import { readIds } from '../../../src/formats/dump/filter.ts';
import { sniffDump } from '../../../src/formats/dump/sniff.ts';
import { namesIn } from '../../../src/formats/wikitext/names.ts';
import { renderWikitext } from '../../../src/formats/wikitext/render.ts';
import { dumpArticles, newTally, renderPage } from '../../../src/jobs/dumps/pages.ts';
import { dumpOf, PAGES, revision, xmlDump, xmlPage } from '../../support/dumps.ts';

async function read(dump, filter = {}) {
  const tally = newTally();
  const pages = [];
  for await (const articles of dumpArticles(dump, filter, tally, new AbortController().signal)) {
    for (const article of articles) {
      const { id, html } = renderPage(article, tally);
      const page = openPage(id, { html });
      pages.push({ id, title: page.title, text: page.text.slice(page.body).trim(), html });
    }
  }
  const problems = tally.problems.map(({ line, cause }) => (line ? `${line}: ` : '') + cause.en);
  return { pages, ids: pages.map(({ id }) => id).join(), skipped: tally.skipped, problems };
}

const encode = (text) => new TextEncoder().encode(text);
const lines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const ascii = (text) =>
  text.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

const cirrus = lines(
  PAGES.flatMap(({ id, title, text, namespace = 0 }) => [
    { index: { _type: '_doc', _id: String(id) } },
    {
      redirect: [{ namespace: 0, title: '別名空港' }],
      text: '平文',
      source_text: text,
      namespace,
      title,
    },
  ]),
);
const enterprise = lines(
  PAGES.filter(({ id }) => id !== 12).map(({ id, title, text, namespace = 0 }) => ({
    name: title,
    identifier: id,
    version: { identifier: 14 },
    namespace: { identifier: namespace },
    article_body: {
      html: `<html><head><title>x</title></head><body>${renderWikitext(text, title).html}</body></html>`,
    },
    templates: namesIn(text).templates.map((name) => ({ name: `Template:${name}` })),
    categories: namesIn(text).categories.map((name) => ({ name: `Category:${name}` })),
  })),
);

describe.each([
  ['XML', xmlDump()],
  [
    'XML with a BOM, a declaration and CRLF',
    `\ufeff<?xml version="1.0"?>\n${xmlDump()}`.replaceAll('\n', '\r\n'),
  ],
  ['CirrusSearch', cirrus],
  ['CirrusSearch in ASCII', ascii(cirrus)],
  ['Enterprise HTML', enterprise],
])('%s', (_, content) => {
  test('gives the articles with their ids, titles and infobox values', async () => {
    const { pages, skipped, problems } = await read(dumpOf(content));
    expect(pages.map(({ id, title }) => `${id} ${title}`)).toEqual([
      '11 霧野はるか',
      '14 A&B空港',
      '15 𠮷田かなた',
    ]);
    expect(pages[0].text).toBe('霧野はるか\n生誕\n1970年4月2日\n国籍\n日本\n霧野はるかは漫画家。');
    expect([skipped.namespace, problems]).toEqual([1, []]);
  });

  test.each([
    [{ titles: ['*空港'] }, '14'],
    [{ titles: ['a&b空港', '𠮷田かなた', '霧野'] }, '14,15'],
    [{ ids: ['14', '900'] }, '14'],
    [{ templates: ['Template:infobox_漫画家'] }, '11,15'],
    [{ templates: ['Infobox Airport'] }, '14'],
    [{ wikiCategories: ['Category:架空の空港'] }, '14'],
    [{ wikiCategories: ['架空の*'], titles: ['*か*た'] }, '15'],
    [{ templates: ['*'], titles: [] }, '11,14,15'],
  ])('takes only what %j names', async (filter, ids) => {
    expect((await read(dumpOf(content), filter)).ids).toBe(ids);
  });

  test('gives the same pages however its bytes are cut into chunks', async () => {
    const whole = await read(dumpOf(content, 'dump', 1e6));
    for (const size of [1, 7, 333])
      expect(await read(dumpOf(content, 'dump', size))).toEqual(whole);
  });

  test('gives its complete pages and says so when it ends inside the last', async () => {
    const { ids, problems } = await read(dumpOf(encode(content).slice(0, -60)));
    expect([ids, problems]).toEqual(['11,14', [expect.stringContaining('ends early')]]);
  });
});

test('a page with several revisions is read at its newest, in either order', async () => {
  const [old, recent] = [revision('古い。', '2010-01-01T00:00:00Z'), revision('新しい。')];
  const { pages } = await read(
    dumpOf(xmlDump([xmlPage(PAGES[0], old + recent), xmlPage(PAGES[3], recent + old)])),
  );
  expect(pages.map(({ text }) => text)).toEqual(['新しい。', '新しい。']);
});

test('redirects and pages without text are counted', async () => {
  const marked = xmlPage(PAGES[0], `<redirect title="甲" />${revision('x')}`);
  const stub = xmlPage(PAGES[3], '<revision><text bytes="9" id="1" /></revision>');
  const { skipped } = await read(
    dumpOf(xmlDump([marked, xmlPage(PAGES[0], revision('#REDIRECT[[甲]]')), stub])),
  );
  expect(skipped).toEqual({ redirect: 2, namespace: 0, filtered: 0, empty: 1 });
});

test('a stream that breaks gives every page before the break, and its own cause', async () => {
  const dump = dumpOf(xmlDump().replace('</mediawiki>', ''));
  async function* bytes() {
    yield* dump.bytes;
    throw new Error('The disk is gone.');
  }
  const { ids, problems } = await read({ ...dump, bytes: bytes() });
  expect([ids, problems]).toEqual(['11,14,15', ['The disk is gone.']]);
});

test('a page that is not UTF-8 is named as such, and the others are read', async () => {
  const bytes = encode(xmlDump());
  bytes[searchFor('国籍')(bytes)] = 0x8d;
  const { ids, problems } = await read(dumpOf(bytes));
  expect([ids, problems]).toEqual(['14,15', [expect.stringContaining('not UTF-8')]]);
});

test('a page past the limit on size stops the reading', async () => {
  const { problems } = await read(dumpOf(`<mediawiki><page>${'x'.repeat(65e6)}`, 'dump', 1 << 20));
  expect(problems).toEqual([expect.stringContaining('more than 64 MB')]);
});

const extracted = { id: '7', url: 'https://ja.wikipedia.org/wiki?curid=7', title: '"霧" & 町' };
test.each([
  [
    'docs',
    `<doc id="7" url="${extracted.url}" title=""霧" &amp; 町">\n"霧" &amp; 町\n\n甲 &lt;乙&gt;。\n丙。\n\n</doc>\n`,
  ],
  [
    'docs with other line ends and trailing spaces',
    `<doc id="7" url="u" title="&quot;霧&quot; &amp; 町"> \r甲 &lt;乙&gt;。 \r丙。\r</doc>`,
  ],
  ['JSON', ascii(lines([{ ...extracted, revid: '1', text: '甲 &lt;乙&gt;。\n丙。' }]))],
])('wikiextractor’s %s give a paragraph a line', async (_, content) => {
  const { pages, problems } = await read(dumpOf(content, 'AA/wiki_00'), { ids: ['7'] });
  expect(pages).toMatchObject([{ id: '7', title: '"霧" & 町', text: '甲 <乙>。\n丙。' }]);
  expect(problems).toEqual([]);
});

test('titles and texts read alike as lines, indented or in an array, with stable ids', async () => {
  const values = [
    { title: '甲', text: '<b>{"}' },
    { text: '文。\r\n次。', title: '乙', id: 5 },
  ];
  const plain = await read(dumpOf(lines(values)));
  expect(plain.pages).toMatchObject([
    { id: expect.stringMatching(/^\d{15}$/), text: '<b>{"}' },
    { id: '5', text: '文。\n次。' },
  ]);
  for (const content of [
    JSON.stringify(values),
    JSON.stringify(values, null, 2),
    values.map((value) => JSON.stringify(value, null, 2)).join('\n'),
    `\ufeff\n${lines(values).replaceAll('\n', '\r\n\r\n').trimEnd()}`,
  ]) {
    expect(await read(dumpOf(content))).toEqual(plain);
  }
});

test('a bad line is named, and the lines around it are read', async () => {
  const content = `{"title":"甲","text":"a","id":1}\n{"title":\n{"title":"乙"}\n{"title":"丙","text":"b","id":2}\n`;
  const { ids, problems } = await read(dumpOf(content));
  expect([ids, problems]).toEqual([
    '1,2',
    [expect.stringMatching(/^2: /), expect.stringMatching(/^3: /)],
  ]);
});

const EDIT = '<span class="mw-editsection"><a href="/w/index.php">編集</a></span>';
const LEAD = `<style>.a{}</style><table class="infobox"><tbody><tr><th>国</th><td><img src="//x/a.png"><a href="/wiki/b" onclick="c()">日本</a></td></tr></tbody></table>
<p>霧の町<sup class="mw-ref reference" data-mw='{"a":"<b>"}'>[1]</sup>。</p>`;
const HEADING = `<div class="mw-heading mw-heading2"><h2 id="a">歴史</h2>${EDIT}</div>`;
const saved = (body) => `<!DOCTYPE html><html><head><title>霧 &amp; 町 - Wikipedia</title>
<script>RLCONF={"wgNamespaceNumber":0,"wgArticleId":4321,"wgCategories":["町"]}</script></head><body><nav>メニュー</nav>
<h1><span class="mw-page-title-main">霧 &amp; 町</span></h1><div id="mw-content-text" class="mw-body-content">${body}
<div class="printfooter">取得</div></div><div id="catlinks">カテゴリ</div><footer>規約</footer></body></html>`;

test.each([
  [
    'Vector 2022',
    'a - Wikipedia.html',
    saved(`<div class="mw-content-ltr mw-parser-output">${LEAD}${HEADING}<p>古い。</p></div>`),
  ],
  [
    'the mobile skin',
    'a.HTM',
    saved(
      `<script>function f(){}</script><div class="mw-parser-output"><section class="mf-section-0">${LEAD}</section>${HEADING}<section class="collapsible-block"><p>古い。</p></section></div>`,
    ),
  ],
  [
    'Parsoid',
    'a.ndjson',
    lines([
      {
        name: '霧 & 町',
        identifier: 4321,
        categories: [{ name: 'Category:町' }],
        article_body: {
          html: `<html><head><meta charset="utf-8"/><title>x</title></head><body class="mw-parser-output"><section data-mw-section-id="0">${LEAD}</section><section><h2>歴史</h2><p>古い。</p><link rel="mw:PageProp/Category"/></section></body></html>`,
        },
      },
    ]),
  ],
])('a page in the markup of %s gives its id, title and article alone', async (_, path, content) => {
  const { pages } = await read(dumpOf(content, path), { wikiCategories: ['町'] });
  expect(pages).toMatchObject([
    { id: '4321', title: '霧 & 町', text: '国\n日本\n霧の町。\n歴史\n古い。' },
  ]);
  expect(pages[0].html).not.toMatch(/href|src|onclick|<script|<style/);
});

test.each([
  [
    'a record',
    'a.json',
    '{"page_id":"1","title":"甲","attribute":"名","text_offset":{"text":"甲"}}',
  ],
  ['a target list', 'a.jsonl', '{"page_id":"1","title":"甲","ENEs":{"a":[]}}'],
  ['doccano’s lines', 'a.jsonl', '{"id":1,"title":"甲","text":"乙","label":[]}'],
  ['an ENE definition', 'a.jsonl', '{"ENE_id":"1","name":{"ja":"名前"}}'],
  ['a page of a corpus', 'html/City/4321.html', saved('')],
  ['other XML', 'a.xml', '<?xml version="1.0"?><feed/>'],
])('%s is not taken for a dump', (_, path, content) => {
  expect(sniffDump(path, encode(content))).toBeUndefined();
});

test('a list of ids may be a column or a row, with a heading, in either width', () => {
  expect(readIds('\ufeffpage_id\r\n"11",１４、 15\n\n')).toEqual(['11', '14', '15']);
});

test('the search in bytes finds what a search in text does', async () => {
  const text = (minLength) => fc.string({ unit: fc.constantFrom(...'abAあい'), minLength });
  await fc.assert(
    fc.property(
      text(0),
      text(1).map((needle) => needle.slice(0, 3)),
      (hay, needle) => {
        const expected = Buffer.from(hay.toLowerCase()).indexOf(needle.toLowerCase());
        expect(searchFor(needle)(encode(hay))).toBe(expected);
      },
    ),
    { seed: 1, numRuns: 2000 },
  );
});
