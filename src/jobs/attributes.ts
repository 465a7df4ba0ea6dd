import type { Span } from '../corpus/span.ts';
import type { Attribute, Category } from './store.ts';

/** Those that have not been merged into another. */
export function attributesInUse({ attributes }: Category): Attribute[] {
  return attributes.filter(({ mergedInto }) => mergedInto === undefined);
}

/** What people call an attribute or a category. */
export function labelOf({ name, label }: Attribute | Category): string {
  return label ?? name;
}

/** What people call the attribute that a span names, which the category may not know. */
export function attributeLabel({ attributes }: Category, name: string): string {
  return attributes.find((attribute) => attribute.name === name)?.label ?? name;
}

/** The name in exported records. The scorer ignores all but the `_dist` file's, so those stay. */
export function exportedName({ attributes }: Category, name: string): string {
  const attribute = attributes.find((known) => known.name === name);
  return attribute?.added ? labelOf(attribute) : name;
}

/** Spans of merged attributes, as those of the attributes that took them over. */
export function afterMerges<Kind extends Span>(
  { attributes }: Category,
  spans: readonly Kind[],
): readonly Kind[] {
  const merged = attributes.filter(({ mergedInto }) => mergedInto !== undefined);
  if (merged.length === 0) return spans;
  const heirs = new Map(merged.map(({ name, mergedInto }) => [name, mergedInto]));
  return spans.map((span) => ({ ...span, attribute: heirs.get(span.attribute) ?? span.attribute }));
}
