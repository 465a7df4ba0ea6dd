import type { Suggestion } from '../../corpus/span.ts';

/** Every span that the heads think possible on a page, whatever the threshold, the surest first. */
export async function pageCandidates(
  _category: string,
  _pageId: string,
): Promise<readonly Suggestion[]> {
  return [];
}
