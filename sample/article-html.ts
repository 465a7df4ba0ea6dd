/**
 * Turns an article of articles.txt into a page like MediaWiki's. A line is one of:
 *
 *     ! text            a full-width row of the infobox; the first is its title
 *     header :: value   a row of the infobox
 *     == heading
 *     - item
 *     | cell | cell     a row of a table; the first holds its headers
 *     anything else     a paragraph
 *
 * Within a line, `{text}` is a link, `*text*` is bold and ` / ` is a line break.
 * Spans, as in notation.ts, pass through.
 */
export function articleHtml(title: string, lines: readonly string[]): string {
  const blocks: { kind: Kind; lines: string[] }[] = [];
  for (const line of lines) {
    const kind = KINDS.find(({ pattern }) => pattern.test(line))!;
    if (blocks.at(-1)?.kind !== kind) blocks.push({ kind, lines: [] });
    blocks.at(-1)!.lines.push(inline(line));
  }
  const body = blocks.map(
    ({ kind, lines }) => kind.open + lines.map(kind.line).join('') + kind.close,
  );
  return page(title, body.join(''));
}

interface Kind {
  readonly pattern: RegExp;
  readonly open: string;
  readonly close: string;
  line(line: string, nth: number): string;
}

const KINDS: Kind[] = [
  { pattern: /^! | :: /, open: '<table class="infobox">', close: '</table>\n', line: infoboxRow },
  { pattern: /^\| /, open: '<table class="wikitable">\n', close: '</table>\n', line: tableRow },
  { pattern: /^- /, open: '<ul>', close: '</ul>\n', line: (line) => `<li>${line.slice(2)}</li>\n` },
  {
    pattern: /^== /,
    open: '',
    close: '',
    line: (line) => `<h2><span class="mw-headline">${line.slice(3)}</span></h2>\n`,
  },
  { pattern: /^/, open: '', close: '', line: (line) => `<p>${line}\n</p>` },
];

function infoboxRow(line: string, nth: number): string {
  if (nth === 0) return `<tr><th colspan="2">${line.slice(2)}</th></tr>`;
  if (line.startsWith('! ')) return `<tr><td colspan="2">\n${line.slice(2)}</td></tr>`;
  const [header, value] = line.split(' :: ');
  return `<tr><th scope="row">${header}</th><td>\n${value}</td></tr>`;
}

function tableRow(line: string, nth: number): string {
  const tag = nth === 0 ? 'th' : 'td';
  const cells = line.slice(2).split(' | ');
  return `<tr>\n${cells.map((cell) => `<${tag}>${cell}</${tag}>\n`).join('')}</tr>\n`;
}

function inline(line: string): string {
  return line
    .replaceAll('&', '&amp;')
    .replaceAll(' / ', '<br />\n')
    .replace(/\*(.+?)\*/g, '<b>$1</b>')
    .replace(/\{(.+?)\}/g, '<a href="/wiki/$1">$1</a>');
}

function page(title: string, body: string): string {
  return `<!DOCTYPE html>
<html lang="ja">
<head>
<meta charset="UTF-8"/>
<title>${title} - Wikipedia 形式の架空の記事</title>
<script>document.documentElement.className = "client-js";</script>
</head>
<body>
<!-- An invented article, written and labelled by a language model.
Its places, people and figures are not real. -->
<h1 id="firstHeading" class="firstHeading">${title}</h1>
<div id="siteSub">Shinra Studio のサンプル（架空の記事）</div>
<div id="jump-to-nav" class="mw-jump">
移動先: <a href="#mw-navigation">案内</a>、 <a href="#p-search">検索</a>
</div>
<div id="mw-content-text">${body}<div class="hatnote">この記事は架空のもので、地名・人名・数値は実在しません。</div>
</div>
<div class="printfooter">
「<a href="https://example.org/wiki/${title}">https://example.org/wiki/${title}</a>」から取得</div>
<div id="catlinks" class="catlinks">カテゴリ: <a href="/wiki/Category:架空の空港">架空の空港</a></div>
<div id="mw-navigation">
<h2>案内メニュー</h2>
<ul>
<li><a href="/">メインページ</a></li>
<li id="p-search"><a href="/search">検索</a></li>
</ul>
</div>
</body>
</html>
`;
}
