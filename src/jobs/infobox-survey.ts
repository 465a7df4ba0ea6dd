/** Proposes attributes from the infobox rows that many of a category's pages share. */
import { append } from '../corpus/lists.ts';
import { infoboxRows } from '../extract/infobox.ts';
import { seededRandom, shuffled } from '../model/random.ts';
import { pause } from '../runtime/pause.ts';
import { attributesInUse, exportedName, labelOf } from './attributes.ts';
import { isSameName, withAttribute, withChange } from './edit-schema.ts';
import type { JobControl } from './job.ts';
import type { Category, Store } from './store.ts';
import { openCorpus } from './stored-corpus.ts';

export interface FrequentRow {
  readonly header: string;
  /** The share of the sampled pages with an infobox that have the row. */
  readonly share: number;
  readonly examples: readonly string[];
}

const SAMPLE_PAGES = 200;
const MOST_ROWS = 40;
const EXAMPLES = 3;
const STAGE = { en: 'Reading the infoboxes', ja: '基礎情報を読み込み中' };

/** The commonest first, from a sample that is the same each time. */
export async function frequentRows(
  store: Store,
  category: string,
  { signal, report }: JobControl,
): Promise<FrequentRow[]> {
  const corpus = await openCorpus(store, category);
  const all = await store.idsWithSource(category, 'html');
  const ids = shuffled(all.sort(), seededRandom()).slice(0, SAMPLE_PAGES);
  const found = new Map<string, string[]>();
  let boxes = 0;
  for (const [done, id] of ids.entries()) {
    report({ stage: STAGE, done, total: ids.length });
    await pause(signal);
    const page = await corpus.page(id);
    const rows = new Map(infoboxRows(page).map(({ header, values }) => [header, values[0]]));
    if (rows.size > 0) boxes++;
    for (const [header, value] of rows) append(found, header, page.text.slice(value));
  }
  return [...found]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MOST_ROWS)
    .map(([header, values]) => ({
      header,
      share: values.length / boxes,
      examples: [...new Set(values)].slice(0, EXAMPLES),
    }));
}

/** Gives each row to the attribute with that label, which is added if need be, or to none. */
export function withRowMapping(
  category: Category,
  mapping: ReadonlyMap<string, string | undefined>,
): Category {
  let mapped = category;
  for (const { name, headers } of attributesInUse(category)) {
    mapped = withChange(mapped, name, {
      headers: headers?.filter((header) => !mapping.has(header)),
    });
  }
  for (const [header, label] of mapping) {
    if (label === undefined) continue;
    let attribute = attributesInUse(mapped).find((known) =>
      [labelOf(known), exportedName(mapped, known.name)].some((name) =>
        isSameName(name, label.trim()),
      ),
    );
    if (!attribute) {
      mapped = withAttribute(mapped, label);
      attribute = mapped.attributes.at(-1)!;
    }
    mapped = withChange(mapped, attribute.name, {
      headers: [...(attribute.headers ?? []), header],
    });
  }
  return mapped;
}
