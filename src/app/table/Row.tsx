import { memo, useState, type ReactNode, type Ref } from 'react';
import { spanKey } from '../../corpus/span.ts';
import type { Attribute } from '../../jobs/store.ts';
import type { ListedRow } from '../../jobs/table-query.ts';
import { cellValues, type TableValue } from '../../jobs/table.ts';
import { useText } from '../i18n/index.ts';
import { percent, STATUS_NAMES } from '../review/marks.ts';
import { href } from '../route.ts';
import styles from './table.module.css';

interface Props {
  readonly category: string;
  readonly attributes: readonly Attribute[];
  readonly row: ListedRow;
  readonly index: number;
  readonly ref: Ref<HTMLTableRowElement>;
}

/** What a cell has room for until its row is opened. */
const LINES = 3;

export const Row = memo(function Row({ category, attributes, row, index, ref }: Props): ReactNode {
  const text = useText();
  const [isOpen, setOpen] = useState(false);

  const link = (value: TableValue): ReactNode => {
    const { confidence } = value;
    const status =
      confidence !== undefined && `${text(STATUS_NAMES.suggested)} ${percent(confidence)}`;
    return (
      <a
        key={value.text}
        href={href({ category, pageId: row.id, params: { span: spanKey(value) } })}
        className={status ? styles.suggested : undefined}
        title={status ? `${value.text} (${status})` : value.text}
        lang="ja"
      >
        {value.text}
      </a>
    );
  };
  const cell = (values: readonly TableValue[]): ReactNode => {
    if (values.length <= LINES) return values.map(link);
    const more = values.length - LINES + 1;
    return (
      <>
        {(isOpen ? values : values.slice(0, -more)).map(link)}
        <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {text(
            isOpen ? { en: 'Fewer', ja: '閉じる' } : { en: `${more} more`, ja: `ほか ${more} 件` },
          )}
        </button>
      </>
    );
  };

  return (
    <tr ref={ref} className={styles.row} data-index={index} aria-rowindex={index + 3}>
      <th scope="row">
        <a href={href({ category, pageId: row.id })} title={row.title} lang="ja">
          {row.title}
        </a>
        <small>
          {row.id}
          {row.isReviewed && ` · ${text({ en: 'Reviewed', ja: '確認済み' })}`}
        </small>
      </th>
      {attributes.map(({ name }) => (
        <td key={name}>{cell(cellValues(row, name))}</td>
      ))}
    </tr>
  );
});
