import type { TextIndex } from '../corpus/offsets.ts';
import type { Page, Token } from '../corpus/page.ts';
import type { Message } from '../corpus/problem.ts';
import { compareSpans, spanKey, type Span } from '../corpus/span.ts';
import { iob2Header, iob2Page } from '../formats/iob2.ts';
import { safeName } from '../formats/paths.ts';
import { formatRecord, recordOf } from '../formats/record-writer.ts';
import type { ShinraRecord } from '../formats/record.ts';
import { liteTokenizer } from '../tokenize/lite.ts';
import type { Corpus } from './corpus.ts';
import { placeRecord } from './place-record.ts';
import { compareIds, type SourceKind, type Store } from './store.ts';
import { openCorpus } from './stored-corpus.ts';

/** A file to write. Its content is made only when asked for, a piece at a time. */
export interface OutputFile {
  /** Relative, and never leading out of the output folder. */
  readonly path: string;
  content(): AsyncIterable<string>;
}

/** A category in SHINRA's layout, with people's corrections applied. */
export async function shinraFiles(store: Store, category: string): Promise<OutputFile[]> {
  const corpus = await openCorpus(store, category);
  const folder = safeName(category);
  const file = (path: string, read: () => Promise<string>): OutputFile => ({
    path,
    async *content() {
      yield await read();
    },
  });
  const source = (kind: SourceKind, id: string) => async () =>
    (await store.sources(category, id))[kind]!;

  const files: OutputFile[] = [];
  const labelled = await store.labelledIds(category);
  if (labelled.length > 0) {
    const content = (): AsyncIterable<string> => annotationLines(store, corpus, labelled);
    files.push({ path: `annotation/${folder}_dist.json`, content });
  }
  for (const { id, sources } of await store.summaries(category)) {
    // Text rebuilt from tokens is not written: read back, it would pass for the real text.
    const name = `${folder}/${safeName(id)}`;
    if (sources.includes('html')) files.push(file(`html/${name}.html`, source('html', id)));
    if (sources.includes('plain')) files.push(file(`plain/${name}.txt`, source('plain', id)));
    else if (sources.includes('html')) {
      files.push(file(`plain/${name}.txt`, async () => (await corpus.page(id)).text.source));
    }
  }
  for (const id of await store.idsWithSource(category, 'tokens')) {
    files.push(file(`tokenized/${folder}/tokens/${safeName(id)}.txt`, source('tokens', id)));
  }
  const words = await store.vocabulary(category);
  if (words) files.push(file(`tokenized/${folder}/vocab.txt`, async () => `${words.join('\n')}\n`));
  return files;
}

/** The fully labelled pages as IOB2. On any other page, O would claim what nobody has checked. */
export async function iob2Files(
  store: Store,
  category: string,
  warn: (message: Message) => void,
): Promise<OutputFile[]> {
  const corpus = await openCorpus(store, category);
  const ids = await corpus.trainingIds();
  async function* content(): AsyncGenerator<string> {
    yield iob2Header(corpus.attributes);
    for (const id of ids) {
      const { spans, complete } = await corpus.knowledge(id);
      if (!complete) {
        warn({
          en: `Page ${id} is left out: it is not fully labelled.`,
          ja: `ページ ${id} はラベルが不完全なため除きました。`,
        });
        continue;
      }
      const page = await corpus.page(id);
      const { text, lost } = iob2Page(
        id,
        page.tokens ?? wordsOf(page, spans),
        spans,
        corpus.attributes,
      );
      if (lost > 0) {
        warn({
          en: `Page ${id}: spans left out, as IOB2 cannot overlap within an attribute: ${lost}.`,
          ja: `ページ ${id}: IOB2 では同じ属性のスパンを重ねられないため、${lost} 件を除きました。`,
        });
      }
      yield text;
    }
  }
  return ids.length > 0 ? [{ path: `${safeName(category)}.iob2`, content }] : [];
}

async function* annotationLines(
  store: Store,
  corpus: Corpus,
  labelledIds: readonly string[],
): AsyncGenerator<string> {
  const { category, ene } = corpus;
  for (const id of labelledIds.toSorted(compareIds)) {
    const labels = (await store.labels(category, id))!;
    const records: ShinraRecord[] = [];
    if (await store.summary(category, id)) {
      const page = await corpus.page(id);
      const originals = originalsBySpan(page, labels.records);
      for (const span of (await corpus.knowledge(id)).spans.toSorted(compareSpans)) {
        const made = recordOf(page, span, { ene, html: true, tokens: true });
        records.push(withOriginal(page, made, originals.get(spanKey(span))));
      }
    }
    // What could not be placed goes out as it came in, so that nothing is lost.
    const setAside = labels.setAside.map(({ record }) => record);
    yield [...records, ...setAside, ...labels.waiting, ...labels.withoutOffsets]
      .map(formatRecord)
      .join('');
  }
}

function originalsBySpan(page: Page, records: readonly ShinraRecord[]): Map<string, ShinraRecord> {
  return new Map(
    records.flatMap((record) => {
      const placement = placeRecord(page, record);
      if (!placement || 'cause' in placement) return [];
      const span = { attribute: record.attribute, ...page.text.positions(placement.range) };
      return [[spanKey(span), record]];
    }),
  );
}

/** The imported record supplies what the page's own sources cannot. */
function withOriginal(
  page: Page,
  made: ShinraRecord,
  original: ShinraRecord | undefined,
): ShinraRecord {
  const htmlOffset = made.htmlOffset ?? original?.htmlOffset;
  if (page.textFrom !== 'tokens' || !original) return { ...made, htmlOffset };
  // A rebuilt quote would fail its check when the real text arrives.
  const quote = original.textOffset?.text;
  const isExact = made.tokenOffset!.text === made.textOffset!.text;
  return {
    ...made,
    htmlOffset,
    textOffset: { ...made.textOffset!, text: quote },
    tokenOffset: isExact && quote ? { ...made.tokenOffset!, text: quote } : made.tokenOffset,
  };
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
