/** A category in SHINRA's layout, with people's corrections applied. */
import type { Position, Range } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import { UserError } from '../../corpus/problem.ts';
import { compareSpans, spanKey, type Span } from '../../corpus/span.ts';
import { fileKey, safeName } from '../../formats/paths.ts';
import { formatRecord, recordOf } from '../../formats/record-writer.ts';
import type { ShinraRecord } from '../../formats/record.ts';
import { afterMerges, withExportedNames } from '../attributes.ts';
import { hasRebuiltText, idsOf } from '../export-notes.ts';
import { placeRecord } from '../place-record.ts';
import { readAhead, type Sequence } from '../read-ahead.ts';
import {
  compareIds,
  type Category,
  type PageLabels,
  type SourceKind,
  type SourceTexts,
} from '../store.ts';
import type { ExportedCategory, OutputFile } from './convert.ts';

const WRITING = { en: 'Writing labels', ja: 'ラベルを書き出しています' };

export async function shinraFiles(from: ExportedCategory): Promise<Sequence<OutputFile>> {
  const { store, corpus, pages } = from;
  const { category } = corpus;
  const folder = safeName(category);
  const words = await store.vocabulary(category);
  // Tokens that still wait for their vocabulary have no summary, and go out too.
  const tokenIds = (await store.idsWithSource(category, 'tokens')).sort(compareIds);
  // Text rebuilt from tokens is not written: read back, it would pass for the real text.
  const written = pages.filter((page) => !hasRebuiltText(page));
  requireDistinctNames([...idsOf(written), ...tokenIds]);
  const hasDist = await hasRecords(from);

  const file = (path: string, read: () => Promise<string>): OutputFile => ({
    path,
    async *content() {
      yield await read();
    },
  });
  /** Makes the files that are copies of a page's sources. They share one read. */
  const copier = (id: string): ((kind: SourceKind, path: string) => OutputFile) => {
    let texts: Promise<SourceTexts> | undefined;
    return (kind, path) => ({
      ...file(path, async () => (await (texts ??= store.sources(category, id)))[kind]!),
      source: { category, id, kind },
    });
  };

  function* files(): Generator<OutputFile> {
    if (hasDist) yield { path: `annotation/${folder}_dist.json`, content: () => distText(from) };
    for (const { id, sources } of written) {
      const [name, copy] = [`${folder}/${safeName(id)}`, copier(id)];
      if (sources.includes('html')) yield copy('html', `html/${name}.html`);
      yield sources.includes('plain')
        ? copy('plain', `plain/${name}.txt`)
        : file(`plain/${name}.txt`, async () => (await corpus.page(id)).text.source);
    }
    for (const id of tokenIds) {
      yield copier(id)('tokens', `tokenized/${folder}/tokens/${safeName(id)}.txt`);
    }
    if (words) yield file(`tokenized/${folder}/vocab.txt`, async () => `${words.join('\n')}\n`);
  }

  let length = 0;
  for (const each = files(); !each.next().done;) length++;
  return { length, [Symbol.iterator]: files };
}

async function hasRecords({ store, category, gold }: ExportedCategory): Promise<boolean> {
  for (const [id, { spans }] of gold) {
    if (spans.length > 0) return true;
    if (unplaced(category, await store.labels(category.name, id)).length > 0) return true;
  }
  return false;
}

function distText({
  store,
  category,
  corpus,
  gold,
  control,
}: ExportedCategory): AsyncIterable<string> {
  const linesOf = async (id: string): Promise<string> => {
    const labels = await store.labels(category.name, id);
    const { spans } = gold.get(id)!;
    const page = spans.length > 0 ? await corpus.page(id) : undefined;
    const placed = page ? recordsOf(page, spans, labels?.records ?? [], corpus.ene) : [];
    // A merge can make two flags one.
    return [...new Set([...placed, ...unplaced(category, labels)].map(formatRecord))].join('');
  };
  return readAhead([...gold.keys()], linesOf, control, WRITING);
}

/** Page-level flags, and labels that have no place on the page, go out as they came in. */
function unplaced(category: Category, labels: PageLabels | undefined): ShinraRecord[] {
  if (!labels) return [];
  const { setAside, waiting, withoutOffsets } = labels;
  const records = [...setAside.map(({ record }) => record), ...waiting, ...withoutOffsets];
  return withExportedNames(category, afterMerges(category, records));
}

function recordsOf(
  page: Page,
  spans: readonly Span[],
  imported: readonly ShinraRecord[],
  ene: string | undefined,
): ShinraRecord[] {
  // By range alone, so that a relabelled span still finds the record that it came from.
  const keyOf = ({ start, end }: Range<Position>): string => spanKey({ attribute: '', start, end });
  const originals = new Map<string, ShinraRecord>();
  for (const record of imported) {
    const placement = placeRecord(page, record);
    if (!placement || 'cause' in placement) continue;
    originals.set(keyOf(page.text.positions(placement.range)), record);
  }
  return spans.toSorted(compareSpans).map((span) => {
    const made = recordOf(page, span, { ene, html: true, tokens: true });
    return withOriginal(page, made, originals.get(keyOf(span)));
  });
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

/** Windows and macOS take names that differ only in case for one file, and would keep one page. */
function requireDistinctNames(ids: readonly string[]): void {
  const owners = new Map<string, string>();
  for (const id of ids.filter((some) => /\D/.test(some))) {
    const name = fileKey(safeName(id));
    const other = owners.get(name) ?? id;
    if (other !== id) {
      throw new UserError({
        en: `Pages “${other}” and “${id}” would have the same file name. Export as JSON lines instead.`,
        ja: `ページ「${other}」と「${id}」のファイル名が同じになります。JSON Lines で書き出してください。`,
      });
    }
    owners.set(name, id);
  }
}
