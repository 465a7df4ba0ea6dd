/** The table's state in the address: `q`, `pages`, `sort`, `down`, and `in:` or `has:` an attribute. */
import type { Attribute } from '../../jobs/store.ts';
import type { ColumnFilter } from '../../jobs/table-query.ts';
import type { TableQuery } from '../../workers/browse/table.ts';
import type { Route } from '../route.ts';

export const textParam = (attribute: string): string => `in:${attribute}`;
export const cellsParam = (attribute: string): string => `has:${attribute}`;
/** An attribute may well be called "title". */
export const sortParam = (attribute: string | undefined): string =>
  attribute === undefined ? 'title' : `by:${attribute}`;

export function queryOf(
  params: Route['params'] = {},
  attributes: readonly Attribute[],
): TableQuery {
  const names = attributes.map(({ name }) => name);
  const columns = names
    .map((attribute): ColumnFilter => ({
      attribute,
      text: params[textParam(attribute)],
      cells: (['filled', 'empty'] as const).find(
        (cells) => cells === params[cellsParam(attribute)],
      ),
    }))
    .filter(({ text, cells }) => text || cells);
  const attribute = names.find((name) => sortParam(name) === params.sort);
  const isSorted = params.sort === sortParam(attribute);
  return {
    filter: {
      text: params.q,
      isReviewed: params.pages ? params.pages === 'reviewed' : undefined,
      columns,
    },
    order: isSorted ? { attribute, descending: params.down !== undefined } : undefined,
  };
}
