import { readFileSync } from 'node:fs';
import { HtmlSource } from '../src/corpus/html.ts';
import { Lines, type HtmlIndex, type Position, type Range } from '../src/corpus/offsets.ts';
import { articleHtml } from './article-html.ts';
import { readNotation } from './notation.ts';

const CATEGORY = 'SampleAirport';
const ENE = '1.6.5.3';

export const SAMPLE_FOLDER = new URL('../public/sample/', import.meta.url);

/** The sample in SHINRA's layout, by path. An article with no spans is a target page. */
export function sampleFiles(): Map<string, string> {
  const source = readFileSync(new URL('articles.txt', import.meta.url), 'utf8');
  const files = new Map<string, string>();
  let records = '';
  for (const article of source.trim().split('\n\n')) {
    const [head, ...lines] = article.split('\n');
    const [, id, title] = head.split(' ');
    const { text: markup, spans } = readNotation(articleHtml(title, lines));
    const html = new HtmlSource(markup);
    const plain = new Lines(html.text);
    files.set(`html/${CATEGORY}/${id}.html`, markup);
    files.set(`plain/${CATEGORY}/${id}.txt`, html.text);
    for (const { attribute, start, end } of spans) {
      const range = html.toText({ start: start as HtmlIndex, end: end as HtmlIndex })!;
      const offsets = {
        html_offset: offset(html.lines, html.toHtml(range)),
        text_offset: offset(plain, range),
      };
      records += `${JSON.stringify({ page_id: id, title, ENE, attribute, ...offsets })}\n`;
    }
  }
  files.set(`annotation/${CATEGORY}_dist.json`, records);
  return files.set('index.json', `${JSON.stringify([...files.keys()].sort(), null, 2)}\n`);
}

function offset<Index extends number>(lines: Lines<Index>, range: Range<Index>): object {
  const place = ({ line, offset }: Position): object => ({ line_id: line, offset });
  const { start, end } = lines.positions(range);
  return { start: place(start), end: place(end), text: lines.slice(range) };
}
