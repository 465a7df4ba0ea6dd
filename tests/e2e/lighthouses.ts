import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// An invented category in SHINRA's layouts. Its offsets are counted here, without the product's code.

export const CATEGORY = 'Lighthouse';
const LABELLED_PAGES = 12;

const NAMES = [...'青赤白黒金銀東西南北松竹梅鶴亀'];
const TOWNS = ['浜田町', '𠮷野村', '川辺市', '森下町', '原口村'];

/** Plain strings are markup. `[attribute, html]` is a value. */
function article(number) {
  const title = `${NAMES[number % NAMES.length]}崎灯台`;
  const town = TOWNS[number % TOWNS.length];
  const year = `${1870 + ((number * 7) % 120)}年`;
  const parts = [
    `<html><head><title>${title} - Wikipedia Dump 20171103</title></head>\n`,
    '<body><!-- This comment\nspans two lines. -->\n<div id="mw-content-text">',
    '<table class="infobox"><tr><th>所在地</th><td>\n<a href="/town">',
    ['所在地', town],
    '</a></td></tr><tr><th>初点灯</th><td>\n',
    ['初点灯', year],
    `</td></tr></table>\n<p>🌊 <b>${title}</b>は、𠮷兆の海 &amp; 空を望む<a href="/town">`,
    ['所在地', town],
    '</a>にある灯台である。</p>\n<p>',
    ['初点灯', year],
    'に初めて点灯した。</p>\n</div></body></html>\n',
  ];
  const page = { id: String(101 + number), title, html: '', plain: '', records: [] };
  for (const part of parts) {
    const [attribute, markup] = typeof part === 'string' ? [undefined, part] : part;
    const [htmlStart, textStart] = [endOf(page.html), endOf(page.plain)];
    page.html += markup;
    page.plain += toPlain(markup);
    if (!attribute) continue;
    page.records.push({
      page_id: page.id,
      title,
      ENE: '1.6.4.99',
      attribute,
      html_offset: { start: htmlStart, end: endOf(page.html), text: markup },
      text_offset: { start: textStart, end: endOf(page.plain), text: markup },
    });
  }
  return page;
}

function toPlain(html) {
  return html.replace(/<!--.*?-->|<[^>]*>/gs, '').replaceAll('&amp;', '&');
}

function endOf(text) {
  const lines = text.split('\n');
  return { line_id: lines.length - 1, offset: [...lines.at(-1)].length };
}

/** What an offset of a record points at in a file. */
export function sliceAt(source, { start, end }) {
  const lines = source.split('\n').map((line) => [...line]);
  const picked = lines.slice(start.line_id, end.line_id + 1);
  picked[picked.length - 1] = picked.at(-1).slice(0, end.offset);
  picked[0] = picked[0].slice(start.offset);
  return picked.map((line) => line.join('')).join('\n');
}

export function lighthouses(targets = 3) {
  const pages = Array.from({ length: LABELLED_PAGES + targets }, (_, number) => article(number));
  const labels = pages.slice(0, LABELLED_PAGES).flatMap((page) => page.records);
  const answers = pages.slice(LABELLED_PAGES).flatMap((page) => page.records);
  const characters = [...new Set(pages.flatMap((page) => page.plain.match(/\S/gu)))];
  const tokenLine = (line) =>
    [...line]
      .flatMap((character, at) =>
        character.trim() ? [`${characters.indexOf(character)},${at},${at + 1}`] : [],
      )
      .join(' ');
  const each = (file) => Object.fromEntries(pages.map(file));
  return {
    pages,
    labels,
    answers,
    characters,
    /** The 2020 layout, by path. */
    files: {
      [`annotation/${CATEGORY}_dist.json`]: jsonLines(labels),
      ...each(({ id, html }) => [`html/${CATEGORY}/${id}.html`, html]),
      ...each(({ id, plain }) => [`plain/${CATEGORY}/${id}.txt`, plain]),
    },
    /** The tokenised layout, with a token for each character. */
    tokenFiles: {
      [`${CATEGORY}/${CATEGORY}_dist.json`]: jsonLines(labels),
      [`${CATEGORY}/vocab.txt`]: characters.join('\n') + '\n',
      ...each(({ id, plain }) => [
        `${CATEGORY}/tokens/${id}.txt`,
        plain.split('\n').map(tokenLine).join('\n'),
      ]),
    },
  };
}

export function jsonLines(records) {
  return records.map((record) => JSON.stringify(record) + '\n').join('');
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
