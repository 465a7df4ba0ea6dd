import { memo, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import type { Attribute } from '../../jobs/store.ts';
import type { ColumnFilter, TableOrder } from '../../jobs/table-query.ts';
import type { TableQuery } from '../../workers/browse/table.ts';
import { ParamInput } from '../browse/ParamInput.tsx';
import { changeParams } from '../browse/params.ts';
import { useText } from '../i18n/index.ts';
import { cellsParam, sortParam, textParam } from './query.ts';
import styles from './table.module.css';

interface Props {
  readonly attributes: readonly Attribute[];
  readonly query: TableQuery;
}

const CELLS = {
  '': { en: 'Any', ja: 'すべて' },
  filled: { en: 'Filled', ja: '値あり' },
  empty: { en: 'Empty', ja: '空' },
};

export const Head = memo(function Head({ attributes, query: { filter, order } }: Props): ReactNode {
  const text = useText();
  return (
    <thead>
      <tr aria-rowindex={1}>
        <Heading name={text({ en: 'Page', ja: 'ページ' })} order={order} />
        {attributes.map((attribute) => (
          <Heading key={attribute.name} name={labelOf(attribute)} {...{ attribute, order }} />
        ))}
      </tr>
      <tr aria-rowindex={2}>
        <td />
        {attributes.map((attribute) => (
          <Filter
            key={attribute.name}
            attribute={attribute}
            filter={filter.columns.find((column) => column.attribute === attribute.name)}
          />
        ))}
      </tr>
    </thead>
  );
});

/** Each press goes on from upwards to downwards to the order of the page list. */
function Heading(props: { name: string; attribute?: Attribute; order?: TableOrder }): ReactNode {
  const { name, attribute, order } = props;
  const own = order?.attribute === attribute?.name ? order : undefined;
  const next = own?.descending
    ? { sort: '', down: '' }
    : { sort: sortParam(attribute?.name), down: own && '1' };
  return (
    <th scope="col" aria-sort={own && (own.descending ? 'descending' : 'ascending')}>
      <button title={attribute?.description ?? name} onClick={() => changeParams(next)}>
        <span>{name}</span>
        <span aria-hidden className={styles.arrow}>
          {own?.descending ? '↓' : '↑'}
        </span>
      </button>
    </th>
  );
}

function Filter({ attribute, filter }: { attribute: Attribute; filter?: ColumnFilter }): ReactNode {
  const text = useText();
  const label = labelOf(attribute);
  return (
    <td>
      <div className={styles.filter} data-active={filter && ''}>
        <ParamInput
          param={textParam(attribute.name)}
          value={filter?.text}
          placeholder={text({ en: 'Contains', ja: '含む文字' })}
          aria-label={text({ en: `${label} contains`, ja: `${label} に含む文字` })}
        />
        <select
          className="field"
          aria-label={text({ en: `${label} filled or empty`, ja: `${label} の値の有無` })}
          value={filter?.cells ?? ''}
          onChange={({ target }) => changeParams({ [cellsParam(attribute.name)]: target.value })}
        >
          {Object.entries(CELLS).map(([key, name]) => (
            <option key={key} value={key}>
              {text(name)}
            </option>
          ))}
        </select>
      </div>
    </td>
  );
}
