export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function sole<Item>(items: Iterable<Item>): Item | undefined {
  const distinct = [...new Set(items)];
  return distinct.length === 1 ? distinct[0] : undefined;
}

export function* inChunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}

/** So that the order of dropping changes nothing. */
export function byPath<Item extends { readonly path: string }>(a: Item, b: Item): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}

/** `HTML/AIRPORT/` and `Airport_dist.json` are one category. */
export function fold(name: string): string {
  return name.toLowerCase();
}
