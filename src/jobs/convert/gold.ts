/** Which pages of a category go out as labelled, and with which spans. Suggestions never do. */
import type { Span } from '../../corpus/span.ts';
import { exportedName, withExportedNames } from '../attributes.ts';
import type { Corpus } from '../corpus.ts';
import type { JobControl } from '../job.ts';
import { readAhead } from '../read-ahead.ts';
import { compareIds, type Category, type Store } from '../store.ts';

/** People's word on one page, under the attributes' exported names. */
export interface GoldPage {
  readonly spans: readonly Span[];
  /** False if too many of its imported labels are unusable to take the rest as "no value". */
  readonly complete: boolean;
  /** Attributes that were added after the page was labelled or marked done. */
  readonly unreviewed: readonly string[];
}

export interface Gold {
  /** By page id, in order. A page with imported labels is here even if its text has not come. */
  readonly pages: ReadonlyMap<string, GoldPage>;
  /** Targets on which people have marked values, and which nobody has marked done. */
  readonly partlyReviewed: readonly string[];
}

const READING = { en: 'Reading labels', ja: 'ラベルを読み込んでいます' };

/** A reader takes a labelled page as whole, so a partly reviewed one counts only when asked for. */
export async function readGold(
  store: Store,
  category: Category,
  corpus: Corpus,
  takesPartlyReviewed: boolean,
  control: JobControl,
): Promise<Gold> {
  const { name } = category;
  const whole = new Set([...(await store.labelledIds(name)), ...(await store.finishedIds(name))]);
  const ids = [...new Set([...whole, ...(await store.decidedIds(name))])].sort(compareIds);
  const pages = new Map<string, GoldPage>();
  const partlyReviewed: string[] = [];
  const known = readAhead(
    ids,
    async (id) => ({ id, ...(await corpus.knowledge(id)) }),
    control,
    READING,
  );
  for await (const { id, spans, complete, unreviewed = [] } of known) {
    const isPartly = !whole.has(id);
    if (isPartly && spans.length > 0) partlyReviewed.push(id);
    if (isPartly && !(takesPartlyReviewed && spans.length > 0)) continue;
    pages.set(id, {
      spans: withExportedNames(category, spans),
      complete: complete || isPartly,
      unreviewed: unreviewed.map((attribute) => exportedName(category, attribute)),
    });
  }
  return { pages, partlyReviewed };
}
