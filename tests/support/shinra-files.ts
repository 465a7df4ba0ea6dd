import { splitObjects } from '../../src/formats/json-objects.ts';
import { recordsOf } from '../../src/formats/record-reader.ts';
import { runImport } from '../../src/jobs/import/import.ts';
import { planImport } from '../../src/jobs/import/plan.ts';

export const control = { signal: new AbortController().signal, report() {} };

/** Files to drop, from `{ path: content }`. */
export function filesOf(contents) {
  return Object.entries(contents).map(([path, content]) => ({ path, blob: new Blob([content]) }));
}

/** An import with no preview. */
export async function importFiles(store, request, somehow) {
  return runImport(store, await planImport(store, request, somehow), request, somehow);
}

export function drop(store, contents, request = {}) {
  return importFiles(store, { ...request, files: filesOf(contents) }, control);
}

export function jsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function readRecords(file, text) {
  return recordsOf(file, splitObjects(text));
}

export function parseLines(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** SHINRA's offset of the first `quote` in `source`, counted here without the product's code. */
export function offsetOf(source, quote) {
  const place = (index) => {
    const lines = source.slice(0, index).split('\n');
    return { line_id: lines.length - 1, offset: Array.from(lines.at(-1)).length };
  };
  const index = source.indexOf(quote);
  if (index < 0) throw new Error(`No ${quote} in the fixture.`);
  return { start: place(index), end: place(index + quote.length), text: quote };
}

/** The text that a SHINRA offset covers, cut here without the product's code. */
export function sliceOf(source, { start, end }) {
  const lines = source
    .split('\n')
    .slice(start.line_id, end.line_id + 1)
    .map((line) => Array.from(line));
  lines.at(-1).length = end.offset;
  lines[0].splice(0, start.offset);
  return lines.map((line) => line.join('')).join('\n');
}

const TOWNS = ['青葉', '白波', '𠮷浜', '若草', '紅葉', '黒岩', '緑野', '朝霧'];

/** An invented page about a bridge, in every form that SHINRA distributes. */
export function bridge(id) {
  const town = `${TOWNS[id % TOWNS.length]}市`;
  const [title, year] = [`第${id}大橋`, `${1900 + id}年`];
  const html = `<html><title>${title} - Wikipedia</title><!-- a\nb -->\n<p>🌉<b>${title}</b>は<a href="/x">${town}</a>にある橋。</p>\n<p>A&amp;B社が${year}に架けた。</p>\n</html>`;
  const plain = `${title} - Wikipedia\n🌉${title}は${town}にある橋。\nA&B社が${year}に架けた。\n`;
  const record = (attribute, quote) => ({
    page_id: String(id),
    title,
    attribute,
    ENE: '9.9',
    html_offset: offsetOf(html, quote),
    text_offset: offsetOf(plain, quote),
  });
  return {
    id,
    title,
    town,
    year,
    html,
    plain,
    records: [record('所在地', town), record('完成年', year)],
  };
}

/** Token files of one character a token, NFKC-normalised, and the vocabulary that they share. */
export function tokenize(...texts) {
  const words = [];
  const idOf = (word) => (words.includes(word) ? words.indexOf(word) : words.push(word) - 1);
  const triples = (line) =>
    Array.from(line).flatMap((character, at) =>
      character === ' '
        ? []
        : `${idOf(character === '🌉' ? '[UNK]' : character.normalize('NFKC'))},${at},${at + 1}`,
    );
  const files = texts.map((text) =>
    text
      .split('\n')
      .map((line) => triples(line).join(' '))
      .join('\n'),
  );
  return { files, vocabulary: `${words.join('\n')}\n` };
}

/** The 2020 layout, for `drop` or a folder. */
export function bridgeCorpus(labelled, targets = []) {
  const pages = [...labelled, ...targets].map(bridge).flatMap(({ id, html, plain }) => [
    [`html/Bridge/${id}.html`, html],
    [`plain/Bridge/${id}.txt`, plain],
  ]);
  const dist = jsonLines(labelled.flatMap((id) => bridge(id).records));
  return { 'annotation/Bridge_dist.json': dist, ...Object.fromEntries(pages) };
}
