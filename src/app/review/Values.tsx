import { useVirtualizer } from '@tanstack/react-virtual';
import {
  memo,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  type MouseEvent,
  type ReactNode,
} from 'react';
import type { Status } from '../../review/merge.ts';
import { useText } from '../i18n/index.ts';
import { hueStyle, STATUS_NAMES, statusSign, type PlacedMark } from './marks.ts';
import type { Review } from './use-review.ts';
import styles from './values.module.css';
import { showAttributes, useView } from './view.ts';

/** In pixels, for an attribute and for a value alike. */
const ROW_HEIGHT = 26;
const SPARE_ROWS = 8;
/** Up to this many are all drawn, so that screen readers have nearly every real page whole. */
const MOST_ROWS_WHOLE = 250;

/** The page's attributes with their values. Every span can be reached from here. */
export function Values({ review }: { readonly review: Review }): ReactNode {
  const { category, attributes, hues, hidden, marks, visible, selected, selection } = review;
  const text = useText();
  const showRejected = useView((view) => view.showRejected);
  const list = useRef<HTMLDivElement>(null);

  const { groups, order } = useMemo(() => {
    const groups = new Map(
      attributes.map(({ name }) => [name, { count: 0, rows: [] as PlacedMark[] }]),
    );
    for (const mark of marks) if (mark.status !== 'rejected') groups.get(mark.attribute)!.count++;
    for (const mark of visible) groups.get(mark.attribute)!.rows.push(mark);
    /** Each attribute's row, and then those of its values. */
    const order: (string | PlacedMark)[] = [];
    for (const [name, { rows }] of groups) {
      order.push(name);
      for (const row of rows) order.push(row);
    }
    return { groups, order };
  }, [attributes, marks, visible]);

  // eslint-disable-next-line react-hooks/incompatible-library -- Only React's compiler minds.
  const virtual = useVirtualizer({
    count: order.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: order.length > MOST_ROWS_WHOLE ? SPARE_ROWS : MOST_ROWS_WHOLE,
  });
  const drawn = new Set(virtual.getVirtualIndexes().map((nth) => order[nth]));

  const reveal = useEffectEvent(() => {
    const pane = list.current!;
    if (!selected) return;
    const top = order.indexOf(selected) * ROW_HEIGHT;
    const least = top + 3 * ROW_HEIGHT - pane.clientHeight;
    pane.scrollTop = Math.min(Math.max(pane.scrollTop, least), top - ROW_HEIGHT);
  });
  useLayoutEffect(() => reveal(), [selection]);

  // One handler serves every row, so that an edit renders only the rows that it changes.
  const onClick = ({ target }: MouseEvent): void => {
    const button = (target as Element).closest('button');
    const mark = marks.find(({ key }) => key === button?.closest('li')!.dataset.key);
    if (!mark) return;
    if (button!.name === 'accept' || button!.name === 'reject') review.decide(button!.name, [mark]);
    else review.choose(mark);
  };

  const allShown = attributes.every(({ name }) => !hidden.has(name));
  return (
    <aside className={styles.pane} aria-label={text({ en: 'Values', ja: '属性値' })}>
      <div className={styles.filters}>
        <label>
          <input
            type="checkbox"
            checked={allShown}
            onChange={() => showAttributes(category, [...groups.keys()], !allShown)}
          />
          {text({ en: 'All attributes', ja: 'すべての属性' })}
        </label>
        <label>
          <input
            type="checkbox"
            checked={showRejected}
            onChange={() => useView.setState({ showRejected: !showRejected })}
          />
          {text({ en: 'Rejected', ja: '却下済み' })}
        </label>
      </div>
      <div ref={list} className={styles.groups} onClick={onClick}>
        {attributes.length === 0 && (
          <p className="muted">
            {text({
              en: 'No attributes yet. Press Propose attributes, or select some text and type a name for what it is.',
              ja: 'まだ属性がありません。「属性を提案」を押すか、テキストを選択して属性名を入力してください。',
            })}
          </p>
        )}
        {attributes.map(({ name, label, description }) => {
          const { count, rows } = groups.get(name)!;
          const first = rows.findIndex((mark) => drawn.has(mark));
          return (
            <div
              key={name}
              className={styles.group}
              style={hueStyle(hues.get(name))}
              data-empty={count === 0 || undefined}
            >
              <label title={description ? `${label}: ${description}` : label}>
                <input
                  type="checkbox"
                  aria-label={label}
                  aria-description={description}
                  checked={!hidden.has(name)}
                  onChange={() => showAttributes(category, [name], hidden.has(name))}
                />
                <span lang="ja">{label}</span>
                <small>{count}</small>
              </label>
              {rows.length > 0 && (
                <ul
                  aria-label={label}
                  style={{
                    height: rows.length * ROW_HEIGHT,
                    paddingTop: Math.max(first, 0) * ROW_HEIGHT,
                  }}
                >
                  {rows
                    .filter((mark) => drawn.has(mark))
                    .map((mark) => (
                      <Row
                        key={mark.key}
                        spanKey={mark.key}
                        quote={mark.quote}
                        status={mark.status}
                        sign={statusSign(mark)}
                        selected={mark === selected}
                      />
                    ))}
                </ul>
              )}
            </div>
          );
        })}
      </div>
    </aside>
  );
}

interface RowProps {
  readonly spanKey: string;
  readonly quote: string;
  readonly status: Status;
  readonly sign: string;
  readonly selected: boolean;
}

const Row = memo(function Row({ spanKey, quote, status, sign, selected }: RowProps): ReactNode {
  const text = useText();
  const value = quote || text({ en: '(not in this text)', ja: '（本文にない位置）' });
  const state = text(STATUS_NAMES[status]) + (status === 'suggested' ? ` ${sign}` : '');
  const action = (name: string, label: string, symbol: string): ReactNode => (
    <button name={name} aria-label={label} title={label} tabIndex={-1}>
      {symbol}
    </button>
  );
  return (
    <li className={styles.row} data-key={spanKey} data-status={status}>
      <button aria-current={selected} aria-label={`${value}, ${state}`} title={value} lang="ja">
        {value}
      </button>
      {(status === 'suggested' || status === 'rejected') &&
        action('accept', text({ en: 'Accept this value', ja: 'この値を採用' }), '✓')}
      {status !== 'rejected' &&
        action('reject', text({ en: 'Reject this value', ja: 'この値を却下' }), '✕')}
      <small aria-hidden>{sign}</small>
    </li>
  );
});
