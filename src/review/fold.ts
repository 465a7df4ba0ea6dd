/** Finding text whatever its width and case. */
import { bisect, type Range } from '../corpus/offsets.ts';

export function foldText(text: string): string {
  // Lower case spells a sigma by its place in the word, which a query cannot know.
  return text.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
}

/** Where a folded query starts in a folded text. Occurrences do not overlap. */
export function occurrences(folded: string, query: string): number[] {
  const found: number[] = [];
  if (query === '') return found;
  for (let at = folded.indexOf(query); at >= 0; at = folded.indexOf(query, at + query.length)) {
    found.push(at);
  }
  return found;
}

/** A character with the marks that fold into it, as in ｶﾞ. Folding never joins two of these. */
const CLUSTER = /[^][\p{M}\uff9e\uff9f\u1160-\u11ff]*/gu;

/** Where a folded query occurs in a text as it is written. No range splits a character. */
export function findFolded(text: string, query: string): Range<number>[] {
  const ranges: Range<number>[] = [];
  for (const { 0: line, index: lineStart } of text.matchAll(/[^\n]+/g)) {
    const found = occurrences(foldText(line), query);
    if (found.length === 0) continue;
    // Where each cluster starts, as written and when folded, and then where the line ends.
    const written = [lineStart];
    const folded = [0];
    for (const [cluster] of line.matchAll(CLUSTER)) {
      written.push(written.at(-1)! + cluster.length);
      folded.push(folded.at(-1)! + foldText(cluster).length);
    }
    for (const at of found) {
      const first = bisect(folded.length, (nth) => folded[nth] > at) - 1;
      const last = bisect(folded.length - 1, (nth) => folded[nth] >= at + query.length);
      ranges.push({ start: written[first], end: written[last] });
    }
  }
  return ranges;
}
