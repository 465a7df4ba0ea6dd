import { useVirtualizer } from '@tanstack/react-virtual';
import { useId, useState, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { Doubt, Occurrence } from '../../review/occurrences.ts';
import { useText } from '../i18n/index.ts';
import { Snippet } from '../snippet/Snippet.tsx';
import { Icon } from './Icon.tsx';
import { STATUS_NAMES } from './marks.ts';
import styles from './occurrences.module.css';

interface Props {
  readonly occurrences: readonly Occurrence[];
  readonly hue: number | undefined;
  readonly showsPages: boolean;
  readonly isChosen: (occurrence: Occurrence) => boolean;
  readonly onToggle: (occurrence: Occurrence) => void;
  readonly onApply: () => void;
  readonly ref: RefObject<HTMLDivElement | null>;
}

const ROW_HEIGHT = 32;

const DOUBT_NAMES: Record<Doubt, Message> = {
  turnedDown: { en: 'Rejected or changed before', ja: '以前に却下・変更' },
  overlaps: { en: 'Overlaps a value', ja: '既存の値と重複' },
  insideWord: { en: 'Inside a word', ja: '語の途中' },
};

/** Occurrences in context, each of which can be left out. */
export function OccurrenceList({ ref, ...props }: Props): ReactNode {
  const { occurrences, hue, showsPages, isChosen, onToggle, onApply } = props;
  const text = useText();
  const id = useId();
  const [moved, setMoved] = useState(0);
  const active = Math.min(moved, occurrences.length - 1);
  // eslint-disable-next-line react-hooks/incompatible-library -- Only React's compiler minds.
  const list = useVirtualizer({
    count: occurrences.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
  });
  const rows = list.getVirtualItems();

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.code];
    if (active < 0) return;
    if (event.key === 'Enter') onApply();
    else if (event.code === 'Space') onToggle(occurrences[active]);
    else if (step === undefined) return;
    else {
      const next = Math.max(0, Math.min(active + step, occurrences.length - 1));
      setMoved(next);
      list.scrollToIndex(next);
    }
    event.preventDefault();
  };

  return (
    <div
      ref={ref}
      className={styles.list}
      role="listbox"
      aria-label={text({ en: 'Occurrences', ja: '出現箇所' })}
      aria-multiselectable
      aria-activedescendant={
        rows.some(({ index }) => index === active) ? `${id}-${active}` : undefined
      }
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const occurrence = occurrences[index];
          const { key, title, snippet, status, doubt } = occurrence;
          return (
            <div
              key={key}
              id={`${id}-${index}`}
              className={styles.row}
              style={{ top: start, height: ROW_HEIGHT }}
              role="option"
              aria-selected={isChosen(occurrence)}
              aria-posinset={index + 1}
              aria-setsize={occurrences.length}
              data-key={key}
              data-active={index === active || undefined}
              onClick={() => {
                setMoved(index);
                onToggle(occurrence);
              }}
            >
              <Icon name="check" />
              {showsPages && (
                <b lang="ja" title={title}>
                  {title}
                </b>
              )}
              <Snippet snippet={snippet} hue={hue} />
              {doubt && <small className="badge warning">{text(DOUBT_NAMES[doubt])}</small>}
              {!doubt && status && <small className="badge">{text(STATUS_NAMES[status])}</small>}
            </div>
          );
        })}
      </div>
    </div>
  );
}
