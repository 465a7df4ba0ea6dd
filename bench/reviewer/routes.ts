/** The fewest keys that do each part of the work, found by search over the app's own moves. */
import type { TextRange } from '../../src/corpus/offsets.ts';
import { matchingAttributes, type ListedAttribute } from '../../src/review/attribute-filter.ts';
import { nudgeEdge, type Edge } from '../../src/review/edges.ts';
import { lineBeside, nudgeByWord, wordBeside } from '../../src/review/words.ts';

/** A key as Playwright names it, or a character to type. */
export type Action = string | { readonly typed: string };
type Move = readonly [key: string, next: (range: TextRange) => TextRange | undefined];

export const typing = (text: string): Action[] => Array.from(text, (typed) => ({ typed }));

export function shortest<Route extends readonly unknown[]>(
  routes: readonly (Route | undefined)[],
): Route | undefined {
  return routes.filter((route) => route !== undefined).sort((a, b) => a.length - b.length)[0];
}

/** Every range that at most `most` moves reach, the nearest first, with its keys. */
function* reachable(from: TextRange, moves: readonly Move[], most: number) {
  const queue: [TextRange, string[]][] = [[from, []]];
  const seen = new Set([`${from.start}-${from.end}`]);
  for (const [range, keys] of queue) {
    yield [range, keys] as const;
    for (const [key, next] of keys.length < most ? moves : []) {
      const moved = next(range);
      if (!moved || seen.has(`${moved.start}-${moved.end}`)) continue;
      seen.add(`${moved.start}-${moved.end}`);
      queue.push([moved, [...keys, key]]);
    }
  }
}

/** Resizes one range into another. Undefined if that takes more than `most` keys. */
export function resizing(
  text: string,
  from: TextRange,
  to: TextRange,
  most: number,
): string[] | undefined {
  const moveEdge = (range: TextRange, edge: Edge, limit: number): string[] | undefined => {
    const moves = ([-1, 1] as const).flatMap((step): Move[] => {
      const key = `${edge === 'start' ? 'Shift+' : ''}Arrow${step > 0 ? 'Right' : 'Left'}`;
      return [
        [key, (now) => nudgeEdge(text, now, edge, step)],
        [`Control+${key}`, (now) => nudgeByWord(text, now, edge, step)],
      ];
    });
    for (const [now, keys] of reachable(range, moves, limit))
      if (now[edge] === to[edge]) return keys;
    return undefined;
  };
  // The edge that leads goes first, so that the two never cross.
  const [first, second]: Edge[] = to.end > from.end ? ['end', 'start'] : ['start', 'end'];
  const leading = moveEdge(from, first, most);
  const trailing =
    leading && moveEdge({ ...from, [first]: to[first] }, second, most - leading.length);
  return trailing && [...leading!, ...trailing];
}

/** The words that stepping reaches from a range, in at most `most` keys. */
export function stepping(
  text: string,
  from: TextRange,
  shows: (range: TextRange) => boolean,
  most: number,
): (readonly [TextRange, string[]])[] {
  const move = (key: string, beside: typeof wordBeside, step: 1 | -1): Move => [
    key,
    (range) => {
      let next = beside(text, range, step);
      while (next && !shows(next)) next = beside(text, next, step);
      return next;
    },
  ];
  const moves = [
    move('s', wordBeside, 1),
    move('Shift+S', wordBeside, -1),
    move('Shift+ArrowDown', lineBeside, 1),
    move('Shift+ArrowUp', lineBeside, -1),
  ];
  return [...reachable(from, moves, most)].slice(1);
}

/** Goes through a list that wraps round, from one place to another. */
export function scrolling(from: number, to: number, length: number): string[] {
  const down = (to - from + length) % length;
  return down <= length - down
    ? Array(down).fill('ArrowDown')
    : Array(length - down).fill('ArrowUp');
}

/** Picks an attribute: by the arrows, by its number, or by any one to three characters of its name. */
export function picking(
  listed: readonly ListedAttribute[],
  active: number,
  label: string,
): Action[] {
  const place = listed.findIndex((attribute) => attribute.label === label);
  const characters = [...label];
  const pieces = [1, 2, 3].flatMap((length) =>
    characters.map((_, start) => characters.slice(start, start + length).join('')),
  );
  const typed = [String(listed[place].number), ...pieces].map((query) => {
    const nth = matchingAttributes(listed, query).indexOf(listed[place]);
    return [...typing(query), ...Array(nth).fill('ArrowDown')];
  });
  return [...shortest<Action[]>([scrolling(active, place, listed.length), ...typed])!, 'Enter'];
}
