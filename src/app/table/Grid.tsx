import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import type { Attribute, Category } from '../../jobs/store.ts';
import type { TableQuery, TableWindow } from '../../workers/browse/table.ts';
import { useText } from '../i18n/index.ts';
import { href, type Route } from '../route.ts';
import { Head } from './Head.tsx';
import { Row } from './Row.tsx';
import styles from './table.module.css';

interface Props {
  readonly category: Category;
  readonly attributes: readonly Attribute[];
  readonly route: Route;
  readonly query: TableQuery;
  readonly window: TableWindow | undefined;
  /** Whether every row has been read and has found its place. */
  readonly isComplete: boolean;
  readonly onRange: (range: readonly [number, number]) => void;
  /** Shown below the rows. */
  readonly children: ReactNode;
}

/** As in the style sheet. */
const ROW_HEIGHT = 68;
/** Rows are fetched in blocks, with one to spare on each side. */
const BLOCK = 20;

/** Where the table was left, for Back. */
let left: { address: string; top: number; left: number } | undefined;

/** Draws only the rows in view. */
export function Grid(props: Props): ReactNode {
  const { category, attributes, route, query, window, isComplete, onRange, children } = props;
  const text = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const count = window?.count ?? 0;
  // eslint-disable-next-line react-hooks/incompatible-library -- Only React's compiler minds.
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const items = list.getVirtualItems();
  const from = Math.max(Math.floor((items.at(0)?.index ?? 0) / BLOCK) - 1, 0) * BLOCK;
  const to = (Math.floor((items.at(-1)?.index ?? 0) / BLOCK) + 2) * BLOCK;
  useEffect(() => onRange([from, to]), [onRange, from, to]);

  const address = href(route);
  const hasRows = count > 0;
  useLayoutEffect(() => {
    if (hasRows) scroller.current!.scrollTo(left?.address === address ? left : { top: 0 });
  }, [address, hasRows]);

  return (
    <div
      ref={scroller}
      className={styles.scroller}
      onScroll={({ currentTarget: { scrollTop, scrollLeft } }) => {
        left = { address, top: scrollTop, left: scrollLeft };
      }}
    >
      <table
        aria-label={text({ en: `Values of ${labelOf(category)}`, ja: `${labelOf(category)} の値` })}
        aria-rowcount={count + 2}
        aria-busy={!isComplete}
      >
        <Head attributes={attributes} query={query} />
        <tbody>
          <tr aria-hidden style={{ height: items.at(0)?.start ?? 0 }} />
          {items.map(({ index }) => {
            const row = window!.rows[index - window!.first];
            return row ? (
              <Row
                key={row.id}
                ref={list.measureElement}
                category={category.name}
                {...{ attributes, row, index }}
              />
            ) : (
              <tr key={`awaited ${index}`} aria-hidden className={styles.row}>
                <td colSpan={attributes.length + 1} />
              </tr>
            );
          })}
          <tr aria-hidden style={{ height: list.getTotalSize() - (items.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
      {children && <div className={styles.below}>{children}</div>}
    </div>
  );
}
