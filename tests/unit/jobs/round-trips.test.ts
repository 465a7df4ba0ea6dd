import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileStore } from '../../../src/cli/file-store.ts';
import { checkResult } from '../../../src/jobs/check.ts';
import { exported } from '../../support/exported.ts';
import {
  control,
  drop,
  jsonLines,
  parseLines,
  sliceOf,
  tokenize,
  readRecords,
} from '../../support/shinra-files.ts';

const DIST = 'annotation/Bridge_dist.json';
const ATTRIBUTES = ['所在地', '別名', '__proto__'];
const PIECES = [
  ...Array.from('橋のaZ1 𠮷🌉\u200d\ufe0f\u2028\n\n"\\', (character) => [character, character]),
  ['&amp;', '&'],
  ['&#x20BB7;', '𠮷'],
  ['<b>川</b>', '川'],
  ['<!-- a\nb -->谷', '谷'],
];

/** A page as HTML and as text, with spans that may overlap, nest and cross lines. */
const pages = fc
  .record({
    pieces: fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }),
    cuts: fc.array(fc.tuple(fc.nat(), fc.nat(8), fc.constantFrom(...ATTRIBUTES)), { minLength: 1 }),
    kinds: fc.constantFrom(['html'], ['plain'], ['html', 'plain'], ['html', 'plain', 'tokens']),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ pieces, cuts, ...rest }) => {
    const characters = ['橋', ...pieces.map(([, text]) => text), '。'];
    const place = (at) => {
      const lines = characters.slice(0, at).join('').split('\n');
      return { line_id: lines.length - 1, offset: Array.from(lines.at(-1)).length };
    };
    const spans = cuts.map(([from, length, attribute]) => {
      const start = from % characters.length;
      return [start, Math.min(start + 1 + length, characters.length), attribute];
    });
    const records = spans.map(([start, end, attribute]) => ({
      attribute,
      text_offset: {
        start: place(start),
        end: place(end),
        text: characters.slice(start, end).join(''),
      },
    }));
    const html = `<p>橋${pieces.map(([markup]) => markup).join('')}。</p>`;
    return { ...rest, html, plain: characters.join(''), spans, records };
  });

async function stored(contents) {
  const store = new FileStore();
  expect((await drop(store, contents)).problems).toEqual([]);
  return store;
}

function storeOf({ html, plain, kinds, lineEnd, records }) {
  const { files, vocabulary } = tokenize(plain);
  const contents = {
    [DIST]: jsonLines(
      records.map((record) => ({ page_id: '1', title: '題', ENE: '9.9', ...record })),
    ),
    'plain/Bridge/2.txt': '第2大橋\n',
    ...(kinds.includes('html') && { 'html/Bridge/1.html': html }),
    ...(kinds.includes('plain') && { 'plain/Bridge/1.txt': plain }),
    ...(kinds.includes('tokens') && {
      'Bridge/tokens/1.txt': files[0],
      'Bridge/vocab.txt': vocabulary,
    }),
  };
  const saved = Object.entries(contents).map(([path, text]) => [
    path,
    text.replaceAll('\n', lineEnd),
  ]);
  return stored(Object.fromEntries(saved));
}

const distinct = (items) => new Set(items.map((item) => JSON.stringify(item)));
const holds = (law) => fc.assert(fc.property(pages, law), { seed: 5, numRuns: 80 });

test('a corpus keeps every span, passes check, and comes out the same a second time', () =>
  holds(async (page) => {
    const { files } = await exported(await storeOf(page));
    const records = parseLines(files[DIST]);
    expect(files['plain/Bridge/1.txt']).toBe(page.plain);
    expect(
      distinct(records.map(({ attribute, text_offset }) => ({ attribute, text_offset }))),
    ).toEqual(distinct(page.records));
    for (const { html_offset: markup, token_offset: tokens } of records) {
      expect(markup && sliceOf(page.html, markup)).toBe(markup?.text);
      expect([!!markup, !!tokens]).toEqual(
        ['html', 'tokens'].map((kind) => page.kinds.includes(kind)),
      );
    }
    const again = await stored(files);
    expect((await exported(again)).files).toEqual(files);
    const report = await checkResult(
      again,
      'Bridge',
      readRecords(DIST, files[DIST]).records,
      control,
    );
    expect(report.problems).toEqual([]);
  }));

test('JSON lines count code points, and come out the same a second time', () =>
  holds(async (page) => {
    const { files } = await exported(await storeOf(page), { format: 'jsonl' });
    const [{ text, label }] = parseLines(files['Bridge.jsonl']);
    expect(text).toBe(page.plain);
    expect(distinct(label)).toEqual(distinct(page.spans));
    expect((await exported(await stored(files), { format: 'jsonl' })).files).toEqual(files);
  }));

test('IOB2 tags exactly the spans’ characters, or says that it left a span out', () =>
  holds(async (page) => {
    const { files, said } = await exported(await storeOf(page), { format: 'iob2' });
    const [header, ...rows] = files['Bridge.iob2']
      .split('\n')
      .filter(Boolean)
      .map((row) => row.split('\t'));
    const visible = (text) => text.replace(/\s|\u200d|\ufe0f/g, '');
    const found = header.slice(5).flatMap((attribute, nth) => {
      const texts = [];
      for (const [, , line, start, end, ...tags] of rows) {
        const [from, to] = [start, end].map((offset) => ({ line_id: +line, offset: +offset }));
        if (tags[nth] === `B-${attribute}`) texts.push('');
        if (tags[nth] !== 'O')
          texts[texts.length - 1] += sliceOf(page.plain, { start: from, end: to });
      }
      return texts.map((text) => `${attribute} ${visible(text)}`);
    });
    const wanted = page.records.map(
      ({ attribute, text_offset }) => `${attribute} ${visible(text_offset.text)}`,
    );
    expect(wanted).toEqual(expect.arrayContaining(found));
    expect(found.length < distinct(page.spans).size).toBe(said.length > 0);
  }));
