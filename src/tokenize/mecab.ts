// MeCab's search for the cheapest words. kuromoji has one too, but it guesses unknown words in
// another way, takes spaces for words, is quadratic in a sentence's length and knows no breaks.
import { append } from '../corpus/lists.ts';
import type { Range } from '../corpus/offsets.ts';
import type { Dictionary, Entry } from './ipadic.ts';

/** The last word of the cheapest path that ends with it. */
interface Path extends Range<number> {
  readonly right: number;
  readonly cost: number;
  readonly previous?: Path;
}

/** MeCab's `max-grouping-size`, which does not count a run's first character. */
const MAX_GROUP = 24 + 1;
/** The context at both ends of a line. */
const EDGE: Entry = { left: 0, right: 0, cost: 0 };

/** The words of `text`, whose only blank is U+0020. None crosses an index in `breaks`. */
export function mecabWords(
  dictionary: Dictionary,
  text: string,
  breaks: Iterable<number>,
): Range<number>[] {
  const endingAt = new Map<number, Path[]>([[0, [{ start: 0, end: 0, right: 0, cost: 0 }]]]);
  const limits = [...breaks, text.length];
  let section = 0;

  function extend(paths: Path[], start: number, end: number, entry: Entry): Path {
    let previous = paths[0];
    let best = Infinity;
    for (const path of paths) {
      const cost = path.cost + dictionary.joinCost(path.right, entry.left);
      // Of equal paths, MeCab takes the one whose last word starts later.
      if (cost < best || (cost === best && path.start > previous.start)) {
        best = cost;
        previous = path;
      }
    }
    return { start, end, right: entry.right, cost: best + entry.cost, previous };
  }

  for (let start = 0; start < text.length; start++) {
    const paths = endingAt.get(start);
    if (!paths) continue;
    endingAt.delete(start);
    if (text[start] === ' ') {
      for (const path of paths) append(endingAt, start + 1, path);
      continue;
    }
    while (limits[section] <= start) section++;
    findWords(dictionary, text, start, limits[section], (end, entry) =>
      append(endingAt, end, extend(paths, start, end, entry)),
    );
  }

  const words: Range<number>[] = [];
  const last = extend(endingAt.get(text.length)!, text.length, text.length, EDGE);
  for (let path = last.previous!; path.previous; path = path.previous) words.push(path);
  return words.reverse();
}

/** Every word that may start at `start`, known or guessed. There is always one. */
function findWords(
  dictionary: Dictionary,
  text: string,
  start: number,
  limit: number,
  found: (end: number, entry: Entry) => void,
): void {
  let known = false;
  dictionary.lookUp(text, start, limit, (end, entry) => {
    known = true;
    found(end, entry);
  });
  const category = dictionary.category(text.codePointAt(start)!);
  if (known && !category.always) return;

  // Where each character of the run ends, up to one past the longest group.
  const run: number[] = [];
  for (let at = start, { kinds } = category; at < limit && run.length <= MAX_GROUP;) {
    const codePoint = text.codePointAt(at)!;
    const next = dictionary.category(codePoint).kinds;
    if (!(kinds & next)) break;
    kinds = next;
    run.push((at += codePoint > 0xffff ? 2 : 1));
  }
  const ends = run.slice(0, category.maxLength);
  if (category.groups && run.length <= MAX_GROUP && run.length > ends.length)
    ends.push(run.at(-1)!);
  if (!known && ends.length === 0) ends.push(run[0]);
  for (const end of ends) for (const entry of category.entries) found(end, entry);
}
