import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';
import styles from './deciding.module.css';

interface Props<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly rowHeight: number;
  /** The index of the row to keep in view, or -1. */
  readonly current: number;
  /** Gives a link or a button. */
  readonly children: (item: Item, index: number) => ReactNode;
}

/** A scrolling list that draws only the rows on screen. */
export function LongList<Item>(props: Props<Item>): ReactNode {
  const { label, items, rowHeight, current, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- Only React's compiler minds.
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    // What comes next is in view too.
    scrollPaddingEnd: 2 * rowHeight,
  });
  useEffect(() => {
    if (current >= 0) list.scrollToIndex(current);
  }, [list, current]);

  return (
    <div ref={scroller} className={styles.list}>
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start, height: rowHeight }}
          >
            {children(items[index], index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
