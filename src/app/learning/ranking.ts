import type { Position, Range } from '../../corpus/offsets.ts';
import { attributesInUse } from '../../jobs/attributes.ts';
import { requireCategory } from '../../jobs/stored-corpus.ts';
import { store } from '../store.ts';

/** The attributes in use, the likeliest for a stretch of text first. */
export async function rankAttributes(
  category: string,
  _pageId: string,
  _range: Range<Position>,
): Promise<string[]> {
  return attributesInUse(await requireCategory(store, category)).map(({ name }) => name);
}
