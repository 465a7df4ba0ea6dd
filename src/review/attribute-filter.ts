import { foldText } from './fold.ts';

export interface ListedAttribute {
  readonly name: string;
  readonly label: string;
  /** Its place in the category, from 1, whatever the order of the list. */
  readonly number: number;
}

export function isCalled({ label }: ListedAttribute, query: string): boolean {
  return foldText(label) === foldText(query).trim();
}

/** The attribute with that number or name, then those that start with the query, then those that hold it. */
export function matchingAttributes<Listed extends ListedAttribute>(
  attributes: readonly Listed[],
  query: string,
): Listed[] {
  const wanted = foldText(query).trim();
  return [
    ...new Set([
      ...attributes.filter((listed) => String(listed.number) === wanted || isCalled(listed, query)),
      ...attributes.filter(({ label }) => foldText(label).startsWith(wanted)),
      ...attributes.filter(({ label }) => foldText(label).includes(wanted)),
    ]),
  ];
}
