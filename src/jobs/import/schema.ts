/** A category's attributes come from its `_dist` file, or else from ENE. People's edits stay. */
import { widen } from '../../formats/attribute-name.ts';
import type { Definition } from '../../formats/ene.ts';
import type { Attribute, Category, Store } from '../store.ts';
import type { GroupedLabels } from './labels.ts';
import { fold } from './names.ts';

/** Ids differ between editions, and names do not, so a name counts first. */
export function definitionOf(
  { name, ene }: Pick<Category, 'name' | 'ene'>,
  definitions: readonly Definition[],
): Definition | undefined {
  return (
    definitions.find((definition) => fold(definition.name) === fold(name)) ??
    definitions.find((definition) => definition.ene === ene)
  );
}

/** The category without the attributes that only ENE gave it and that nobody has used. */
export async function withoutUnusedDefinitions(
  store: Store,
  category: Category,
): Promise<Category> {
  const { name, attributes } = category;
  if (!attributes.some(({ defined }) => defined)) return category;
  const used = new Set(attributes.flatMap(({ mergedInto }) => mergedInto ?? []));
  for (const id of await store.decidedIds(name)) {
    for (const { attribute } of await store.decisions(name, id)) used.add(attribute);
  }
  const definition = definitionOf(category, (await store.shelf?.definitions()) ?? []);
  const given = new Map(definition?.attributes.map((one) => [one.name, one.description]));
  const isKept = ({ name, defined, label, description, mergedInto, headers }: Attribute): boolean =>
    !defined ||
    used.has(name) ||
    description !== given.get(name) ||
    !!(label ?? mergedInto ?? headers);
  return { ...category, attributes: attributes.filter(isKept) };
}

/** Those that a `_dist` file has are the task's own from now on. */
export function withLabels(category: Category, { ene, attributes }: GroupedLabels): Category {
  const all = new Map(category.attributes.map((attribute) => [attribute.name, attribute]));
  for (const name of attributes) {
    const official = { name, ...all.get(name) };
    for (const mark of ['added', 'deleted', 'defined'] as const) delete official[mark];
    all.set(name, official);
  }
  return { ...category, ene: ene ?? category.ene, attributes: [...all.values()] };
}

/** Descriptions where there are none, and attributes too where there are no labels. */
export function withDefinition(
  category: Category,
  definition: Definition,
  hasLabels: boolean,
): Category {
  const defined = new Map(definition.attributes.map((one) => [widen(one.name), one]));
  const attributes = category.attributes.map((attribute) => {
    const description = attribute.description ?? defined.get(widen(attribute.name))?.description;
    return description === undefined ? attribute : { ...attribute, description };
  });
  const described = { description: definition.description, ...category, attributes };
  if (hasLabels) return described;
  const supplied = definition.attributes
    .filter(({ extracted }) => extracted)
    .map(({ name, description }) => ({ name, description, defined: true }));
  return withAdded({ ...described, ene: category.ene ?? definition.ene }, supplied);
}

/** Adds those that the category lacks in either width. */
export function withAdded(category: Category, more: readonly Attribute[]): Category {
  const all = new Map(category.attributes.map((attribute) => [widen(attribute.name), attribute]));
  for (const attribute of more) {
    const key = widen(attribute.name);
    if (!all.has(key)) all.set(key, { ...attribute, added: true });
  }
  return { ...category, attributes: [...all.values()] };
}
