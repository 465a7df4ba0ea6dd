import type { Span } from '../corpus/span.ts';
import type { Attribute, Category } from './store.ts';

/** Those that have been neither merged into another nor deleted. */
export function attributesInUse({ attributes }: Category): Attribute[] {
  return attributes.filter(isInUse);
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

export function withExportedNames<Kind extends Pick<Span, 'attribute'>>(
  category: Category,
  spans: readonly Kind[],
): Kind[] {
  return spans.map((span) => ({ ...span, attribute: exportedName(category, span.attribute) }));
}

/** Spans of merged attributes become their heirs', and those of deleted ones go. */
export function afterMerges<Kind extends Pick<Span, 'attribute'>>(
  { attributes }: Category,
  spans: readonly Kind[],
): readonly Kind[] {
  const gone = attributes.filter((attribute) => !isInUse(attribute));
  if (gone.length === 0) return spans;
  const heirs = new Map(gone.map(({ name, mergedInto }) => [name, mergedInto]));
  return spans.flatMap((span) => {
    if (!heirs.has(span.attribute)) return span;
    const heir = heirs.get(span.attribute);
    return heir === undefined ? [] : { ...span, attribute: heir };
  });
}

function isInUse({ mergedInto, deleted }: Attribute): boolean {
  return mergedInto === undefined && !deleted;
}
