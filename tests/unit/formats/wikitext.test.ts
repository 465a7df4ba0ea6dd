import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HtmlSource } from '../../../src/corpus/html.ts';
import { infoboxesIn, renderWikitext } from '../../../src/formats/wikitext/render.ts';
import { hostileWikitext } from '../../support/hostile-wikitext.ts';

const htmlOf = (wikitext) => renderWikitext(wikitext, '題').html.replaceAll('\n', '');
const textOf = (wikitext) => new HtmlSource(renderWikitext(wikitext, '題').html).text.trim();

test.each([
  ['{{生年月日と年齢|1970|4|2}}', '1970年4月2日'],
  ['{{Birth date and age|df=yes|1970|04|02}}', '1970年4月2日'],
  ['{{死亡年月日と没年齢|1900|5|6|1950|5|5}}', '1950年5月5日（49歳没）'],
  ['{{Death date and age|1950|5|6|1900|5|6}}', '1950年5月6日（50歳没）'],
  [
    '{{dts|2017|Oct}}・{{dts|2017-10-03}}・{{dts|-44|3}}',
    '2017年10月・2017年10月3日・紀元前44年3月',
  ],
  ['1970年（{{年齢|1970|4|2}}歳）生まれ', '1970年生まれ'],
  ['{{年数|1970|4|2|2000|4|1}}', '29'],
  ['{{和暦|1961}} {{和暦|1989}}', '1961年（昭和36年） 1989年（昭和64年/平成元年）'],
  [
    '{{和暦|1989|1|7}} {{和暦|1989|1|8}} {{和暦|1600}}',
    '1989年（昭和64年） 1989年（平成元年） 1600年',
  ],
  ['{{JPN}}・{{KOR}}・{{GER}}・{{USA1912}}', '日本・韓国・ドイツ・アメリカ合衆国'],
  ['{{flagicon|FRA}}{{flag|France}}、{{Flag|青森県}}', 'フランス、青森県'],
  ['{{lang-en|Fog}}、{{Lang-de-short|Nebel}}、{{lang|fr|brume}}', '英語: Fog、独: Nebel、brume'],
  ['{{convert|3000|m|ft|0}}、{{convert|1|to|2|km2}}', '3,000 m、1 - 2 km2'],
  ['{{formatnum:1234567.8901}}、{{#expr: (1000 + 1) / 3 round 1}}', '1,234,567.8901、333.7'],
  ['{{ウィキ座標度分秒|35|02|45.4|N|139|46|0|E|region:JP}}', '北緯35度2分45.4秒 東経139度46分0秒'],
  ['{{Coord|-33.9|-70.5|display=title}}', '南緯33.9度 西経70.5度'],
  [
    "{{読み仮名|'''霧'''|きり|{{lang-en-short|fog}}}}と{{ruby|浦|うら}}",
    '霧（きり、英: fog）と浦（うら）',
  ],
  ['{{仮リンク|霧の町|en|Fog Town}}と{{仮リンク|甲 (町)|label=甲|en|A}}', '霧の町と甲'],
  ['{{col|\n== 甲 ==\n乙}}', '甲\n乙'],
  ['{{hlist|[[甲]]||乙}}', '甲、乙'],
  ['{{#if:|甲|乙}}{{#switch:b|a=1|b|c=2|3}}{{PAGENAME}}{{{1|丙}}}', '乙2題丙'],
  ['{{要出典範囲|霧が多い|date=2020年1月}}{{要出典}}{{sfn|甲|2001}}。', '霧が多い。'],
  ['<math>x_{1}^2 \\le \\alpha</math>', 'x12 ≤ α'],
  ['[[町 (行政)|町]]の[[市]]、[[:en:Fog|霧]][[en:Fog]][[Category:町]]', '町の市、霧'],
  ['[https://example.org 公式]と[https://example.org/a]', '公式とhttps://example.org/a'],
  ['前<ref name="a">{{Cite web|title=注}}</ref><ref name=a /><!-- 覚え -->後__NOTOC__', '前後'],
  ["<nowiki>{{甲}} [[乙]] ''丙''</nowiki> &amp;&#x20BB7;", "{{甲}} [[乙]] ''丙'' &𠮷"],
  ['[[File:a.jpg|thumb|200px|[[霧]]の[https://example.org 朝]]][[画像:b.png|20px|印]]', '霧の朝'],
  ['<span style="display: none">あ</span>見える', '見える'],
])('%s reads %s', (wikitext, text) => {
  expect(textOf(wikitext)).toBe(text);
});

test('headings, paragraphs and nested lists keep their structure', () => {
  expect(
    htmlOf("'''霧'''の''町''\n\n次\n== 歴史 ==\n* 甲\n<!-- x -->\n*# 乙\n* 丙\n; 語: 意味"),
  ).toBe(
    '<p><b>霧</b>の<i>町</i></p><p>次</p><h2>歴史</h2>' +
      '<ul><li>甲<ol><li>乙</li></ol></li><li>丙</li></ul><dl><dt>語</dt><dd>意味</dd></dl>',
  );
});

test('a heading goes when its section held only notes', () => {
  expect(htmlOf('== 甲 ==\n=== 乙 ===\n文\n== 脚注 ==\n=== 出典 ===\n{{Reflist}}')).toBe(
    '<h2>甲</h2><h3>乙</h3><p>文</p>',
  );
});

test('a table keeps its spans, and a cell whose template is left out keeps its column', () => {
  const table = `{| class="wikitable" style="x"\n|+ 表\n! 年 !! colspan=2 | 値\n|-\n| [[甲|乙]] ||align=right|{{謎}}|| 3\n|}\n後`;
  expect(htmlOf(table)).toBe(
    '<table class="wikitable"><caption>表</caption><tr><th>年</th><th colspan="2">値</th></tr>' +
      '<tr><td><a>乙</a></td><td></td><td>3</td></tr></table><p>後</p>',
  );
});

test('an infobox gets Japanese row headers, and no rows for images or empty values', () => {
  const box = `{{Infobox person\n| name = Kiri\n| image = a.jpg\n| caption = 顔\n| birth_place = [[霧町]]
| spouse = <!-- なし -->\n| latd = 35 | latm = 1 | longd = 139 | longm = 2\n| label1 = 師匠 | data1 = 甲
| notable_works =\n* 乙\n* 丙\n}}`;
  expect(textOf(box).split('\n')).toEqual([
    'Kiri',
    ...['出生地', '霧町', '座標', '北緯35度1分 東経139度2分', '師匠', '甲', '代表作', '乙', '丙'],
  ]);
  expect(htmlOf(box)).toContain('<tr><th>出生地</th><td><a>霧町</a></td></tr>');
});

test('a template that is laid out as an infobox is one, whatever its name', () => {
  const box =
    '{{役者\n|芸名 = 霧\n|生年 = 1970\n|生月 = 4\n|生日 = 2\n}}{{Cite book\n|title=a\n|author=b\n|year=1\n}}';
  expect(infoboxesIn(box)).toEqual(['役者']);
  expect(textOf(box)).toContain('生年月日\n1970年4月2日');
});

test('what cannot be rendered is named once a use, and notices are not', () => {
  const { dropped } = renderWikitext(
    '{{謎|1}}{{謎}}{{constructor}}{{CURRENTYEAR}}{{要出典}}<math>\\frac12</math>',
    '',
  );
  expect(dropped).toEqual(['謎', '謎', 'Constructor', 'CURRENTYEAR', '#math:']);
});

test('a tag or a link that is left open does not swallow the article', () => {
  expect(htmlOf('<div style="display:none">隠\n== 節 ==\n[[甲\n乙{{JPN}}')).toBe(
    '<h2>節</h2><p>[[甲乙<a>日本</a></p>',
  );
});

const INERT =
  /^(?:[^<>]|<\/?(?:div|p|h[2-6]|table|caption|t[rhd]|[uod]l|li|d[td]|a|b|i|su[pb]|span|small|r[tp]|br)(?: class="[\w -]+")?(?: colspan="\d+")?(?: rowspan="\d+")?>)*$/;

test('scripts, handlers and addresses stay text or go', () => {
  const page = `<script>x()</script><img src=x onerror=y><a href="javascript:z">a</a>&lt;iframe&gt;<div class='b"c d' onclick=w>e</div>`;
  expect(htmlOf(page)).toMatch(INERT);
  expect(textOf(page)).toBe(
    '<script>x()</script><img src=x onerror=y><a href="javascript:z">a</a><iframe>\ne',
  );
});

test('any jumble of markup gives inert HTML with every tag closed', async () => {
  const pieces =
    `{{ }} [[ ]] | = {| |} |- ! \n \n\n * ; : '' ''' == < > " <div <td> <tr> <table> </table> </div> <li> <br> <p>
<script> class= &lt; 語 ul Infobox JPN coord convert #expr: #switch: flag val s-bef File:a thumb <nowiki> </nowiki>`.split(
      ' ',
    );
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }), (parts) => {
      const html = htmlOf(parts.join(''));
      expect(html).toMatch(INERT);
      const open = [];
      for (const [, closing, tag] of html.matchAll(/<(\/?)(?!br)(\w+)/g)) {
        if (closing) expect(open.pop()).toBe(tag);
        else open.push(tag);
      }
      expect(open).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('endless nesting and unclosed markup neither overflow the stack nor swell the page', () => {
  for (const [name, wikitext] of hostileWikitext(20_000)) {
    expect(renderWikitext(wikitext, '').html.length, name).toBeLessThan(20 * wikitext.length);
  }
}, 60_000);
