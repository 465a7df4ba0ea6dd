import { expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { snippetOf } from '../../../src/review/snippet.ts';

function around(sources, quote, reach?) {
  const page = openPage('1', sources);
  const start = page.text.source.indexOf(quote);
  return snippetOf(page, page.text.positions({ start, end: start + quote.length }), reach);
}

test('a value in a table comes with its section and row header, and without styles or menus', () => {
  const html =
    '<p>メニュー</p><div id="mw-content-text"><h2>概要</h2>\n\n<table><tr><th>所在地</th>' +
    '<td><style>.x{}</style>浜田町の北</td><td>備考</td></tr></table></div><p>フッター</p>';
  expect(around({ html }, '浜田町')).toEqual({
    before: '概要\n所在地\n',
    quote: '浜田町',
    after: 'の北\n備考',
    headings: ['概要', '所在地'],
  });
});

test('a context is cut between characters, and says so', () => {
  const { before, after } = around(
    { plain: `${'𠮷'.repeat(20)}の塔は${'𠮷'.repeat(20)}` },
    '塔',
    3,
  );
  expect([before, after]).toEqual(['…𠮷𠮷の', 'は𠮷𠮷…']);
});

test('a place that the page does not have gives an empty snippet', () => {
  const place = { line: 9, offset: 0 };
  const snippet = snippetOf(openPage('1', { plain: '塔' }), { start: place, end: place });
  expect(snippet).toEqual({ before: '', quote: '', after: '', headings: [] });
});
