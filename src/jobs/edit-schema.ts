/** People's changes to a category's attributes, as functions from one category to the next. */
import { UserError } from '../corpus/problem.ts';
import { safeName } from '../formats/paths.ts';
import { foldText } from '../review/fold.ts';
import { attributesInUse, labelOf } from './attributes.ts';
import type { Attribute, Category } from './store.ts';

const LONGEST_NAME = 100;

/** Names that differ only in width or case would be taken for each other. */
export function isSameName(a: string, b: string): boolean {
  return foldText(a) === foldText(b);
}

/** A typed name, tidied. It is refused if one of `others` goes by it, on screen or in files. */
export function checkName(typed: string, others: readonly (Attribute | Category)[]): string {
  const name = typed.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (name === '' || name.length > LONGEST_NAME) {
    throw new UserError({
      en: `A name has 1 to ${LONGEST_NAME} characters.`,
      ja: `名前は 1〜${LONGEST_NAME} 文字で入力してください。`,
    });
  }
  const holder = others.find((other) => namesOf(other).some((used) => isSameName(used, name)));
  if (!holder) return name;
  throw new UserError({
    en: `That name belongs to ${labelOf(holder)}. Choose another, or merge the two.`,
    ja: `その名前は「${labelOf(holder)}」が使っています。別の名前にするか、2つを統合してください。`,
  });
}

/** A new category's name becomes that of files and folders too. */
export function checkCategoryName(typed: string, others: readonly Category[]): string {
  const name = checkName(typed, others);
  if (safeName(name) === name) return name;
  throw new UserError({
    en: 'A category’s name also names its files, and this cannot be a file’s. Choose another.',
    ja: 'カテゴリ名はファイル名にもなります。ファイル名に使える名前にしてください。',
  });
}

/** The new attribute comes last. */
export function withAttribute(category: Category, typed: string): Category {
  const label = checkName(typed, attributesInUse(category));
  // Spans may still name a merged, deleted or renamed attribute, so its name is never used again.
  let name = label;
  for (let nth = 2; category.attributes.some((other) => isSameName(other.name, name)); nth++) {
    name = `${label} ${nth}`;
  }
  const attribute = { name, added: true, ...(name !== label && { label }) };
  return { ...category, attributes: [...category.attributes, attribute] };
}

export function withLabel(category: Category, name: string, typed: string): Category {
  const others = attributesInUse(category).filter((other) => other.name !== name);
  const label = checkName(typed, others);
  return withChange(category, name, { label: label === name ? undefined : label });
}

export function withChange(category: Category, name: string, change: Partial<Attribute>): Category {
  const attributes = category.attributes.map((attribute) =>
    attribute.name === name ? { ...attribute, ...change } : attribute,
  );
  return { ...category, attributes };
}

/** An attribute of a `_dist` file cannot join an added one, whose name the scorer would ignore. */
export function possibleHeirs(category: Category, from: Attribute): Attribute[] {
  return attributesInUse(category).filter(
    ({ name, added }) => name !== from.name && (from.added || !added),
  );
}

/** With no `heir` the attribute is deleted. What had been merged into it goes the same way. */
export function withoutAttribute(category: Category, name: string, heir?: string): Category {
  const rows = category.attributes.find((attribute) => attribute.name === name)?.headers ?? [];
  const attributes = category.attributes.map((attribute) => {
    if (attribute.name === name || attribute.mergedInto === name) {
      return { ...attribute, mergedInto: heir, deleted: heir === undefined, headers: undefined };
    }
    if (attribute.name !== heir || rows.length === 0) return attribute;
    return { ...attribute, headers: [...new Set([...(attribute.headers ?? []), ...rows])] };
  });
  return { ...category, attributes };
}

/** An added attribute's first name appears nowhere once it has been renamed. */
function namesOf(holder: Attribute | Category): string[] {
  return 'added' in holder && holder.added ? [labelOf(holder)] : [holder.name, labelOf(holder)];
}
