/** So that the order of dropping changes nothing. */
export function byPath<Item extends { readonly path: string }>(a: Item, b: Item): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}

/** `HTML/AIRPORT/` and `Airport_dist.json` are one category. */
export function fold(name: string): string {
  return name.toLowerCase();
}
