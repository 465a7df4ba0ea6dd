import type { TextIndex } from '../../corpus/offsets.ts';
import type { Page, Token } from '../../corpus/page.ts';
import type { Message } from '../../corpus/problem.ts';
import type { Span } from '../../corpus/span.ts';
import { iob2Header, iob2Page } from '../../formats/iob2.ts';
import { liteTokenizer } from '../../tokenize/lite.ts';
import { exportedName } from '../attributes.ts';
import { idsOf, noteOn } from '../export-notes.ts';
import { readAhead } from '../read-ahead.ts';
import type { ExportedCategory } from './convert.ts';

const TAGGING = { en: 'Tagging words', ja: '単語にタグを付けています' };
const LOST = {
  en: 'IOB2 cannot hold a span that overlaps another of its attribute, or covers no word. Pages where one was left out',
  ja: 'IOB2 では、同じ属性で重なるスパンや単語を含まないスパンを表せません。スパンを除いたページ',
};

export async function* iob2Text(
  { category, corpus, pages, gold, control }: ExportedCategory,
  warn: (message: Message) => void,
): AsyncGenerator<string> {
  const known = corpus.attributes.map((name) => exportedName(category, name));
  // People can accept another system's span of an attribute that the category lacks.
  const used = [...gold.values()].flatMap(({ spans }) => spans.map(({ attribute }) => attribute));
  const columns = [...new Set([...known, ...used])];
  const lossy: string[] = [];
  yield iob2Header(columns);
  for await (const page of readAhead(idsOf(pages), (id) => corpus.page(id), control, TAGGING)) {
    const { spans, unreviewed } = gold.get(page.id)!;
    const words = page.tokens ?? wordsOf(page, spans);
    const { text, lost } = iob2Page(page.id, words, spans, columns, unreviewed);
    if (lost > 0) lossy.push(page.id);
    yield text;
  }
  noteOn(lossy, LOST).forEach(warn);
}

/** `lite`'s words, broken at every span's edges so that no span has to widen. */
function wordsOf({ text }: Page, spans: readonly Span[]): Token[][] {
  const edges = Array.from({ length: text.count }, () => new Set<number>());
  for (const position of spans.flatMap(({ start, end }) => [start, end])) {
    edges[position.line].add(text.index(position)! - text.line(position.line).start);
  }
  return edges.map((breaks, line) => {
    const range = text.line(line);
    const source = text.slice(range);
    const offsetOf = (index: number): Token['start'] =>
      text.position((range.start + index) as TextIndex).offset;
    return liteTokenizer
      .words(
        source,
        [...breaks].sort((a, b) => a - b),
      )
      .map(({ start, end }) => ({
        text: source.slice(start, end),
        start: offsetOf(start),
        end: offsetOf(end),
      }));
  });
}
