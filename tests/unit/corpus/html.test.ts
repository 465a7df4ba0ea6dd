import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HtmlSource } from '../../../src/corpus/html.ts';
import { openPage } from '../../../src/corpus/page.ts';

test.each([
  ['entities', '<p>A&amp;B&#x20BB7;&nbsp;C</p>', '&B𠮷', '&amp;B&#x20BB7;'],
  ['a tag left open', '<a>オランダ</a>女王', 'オランダ女王', 'オランダ</a>女王'],
  ['a comment over lines', '東<!-- a\nb -->京\n都', '東京', '東<!-- a\nb -->京'],
  ['ruby', '<ruby>𠮷<rt>よし</rt></ruby>田', '𠮷よし田', '𠮷<rt>よし</rt></ruby>田'],
  ['a line end', '<td>甲</td>\n<td>😀乙</td>', '甲\n😀', '甲</td>\n<td>😀'],
  ['a script', '<script>a<b&amp;</script>語', 'b&amp;語', 'b&amp;</script>語'],
  ['a title', '<title>A&amp;B<C</title>語', '&B<C語', '&amp;B<C</title>語'],
  ['a bare ampersand', '<p>a & b &x; c<d>e</p>', '& b &x; ce', '& b &x; c<d>e'],
])('a value maps to its markup and back across %s', (_, html, value, markup) => {
  const source = new HtmlSource(html);
  const range = {
    start: source.text.indexOf(value),
    end: source.text.indexOf(value) + value.length,
  };
  expect(source.lines.slice(source.toHtml(range))).toBe(markup);
  expect(source.toText(source.toHtml(range))).toEqual(range);
});

test('markup with no text maps to nothing', () => {
  expect(new HtmlSource('a<br><!--b-->c').toText({ start: 1, end: 13 })).toBeUndefined();
});

test('any run of pieces gives its text, and any range of it maps to exactly its markup', async () => {
  const literal = ['a', '字', '𠮷', '😀', '\n', ' ', '>'].map((text) => [text, text]);
  const entities = [
    ['&amp;', '&'],
    ['&lt;', '<'],
    ['&#160;', '\u00a0'],
    ['&#x1F600;', '😀'],
  ];
  const tags = [
    '<b>',
    '</b>',
    '<br/>',
    '</p>',
    '<td>',
    '</div>',
    '<a title="x>y">',
    '<!--\n<i>-->',
  ].map((tag) => [tag, '']);
  const pieces = fc.array(fc.constantFrom(...literal, ...entities, ...tags), {
    minLength: 1,
    maxLength: 30,
  });
  const law = fc.property(pieces, fc.nat(), fc.nat(), (all, one, other) => {
    const join = (side, end) =>
      all
        .slice(0, end)
        .map((piece) => piece[side])
        .join('');
    const source = new HtmlSource(join(0));
    expect(source.text).toBe(join(1));
    const [first, last] = [one % all.length, other % all.length].sort((a, b) => a - b);
    fc.pre(all[first][1] !== '' && all[last][1] !== '');
    const [markup, text] = [0, 1].map((side) => ({
      start: join(side, first).length,
      end: join(side, last + 1).length,
    }));
    expect(source.toHtml(text)).toEqual(markup);
    expect(source.toText(markup)).toEqual(text);
  });
  await fc.assert(law, { seed: 2, numRuns: 500 });
});

test('plain text is the authority where the HTML gives another', () => {
  const page = openPage('1', { html: '<p>古い本文</p>', plain: '新しい本文' });
  expect([page.text.source, page.html]).toEqual(['新しい本文', undefined]);
});

test('the article is found with its HTML and without', () => {
  const html =
    '<title>橋 - Wikipedia</title>\n移動先: 案内、 検索\n<div id="mw-content-text">本文</div>\n「https://example.org」から取得';
  for (const sources of [{ html }, { plain: new HtmlSource(html).text }]) {
    const page = openPage('1', sources);
    expect([page.title, page.text.slice(page.body)]).toEqual(['橋', '本文']);
  }
});
