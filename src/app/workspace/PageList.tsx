import { useVirtualizer } from '@tanstack/react-virtual';
import { useLiveQuery } from 'dexie-react-hooks';
import { useDeferredValue, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import shared from '../deciding/deciding.module.css';
import { AddButtons } from '../files/AddButtons.tsx';
import { useText } from '../i18n/index.ts';
import { finishedForAll, useQueue } from '../learning/queue.ts';
import { QueueOrderField } from '../learning/QueueOrderField.tsx';
import { listPages, pageRoute } from '../review/view.ts';
import { href } from '../route.ts';
import { counted, formatCount } from '../ui/format.ts';
import { groupPages, GROUPS, useFoundPages, type Group } from './page-groups.ts';
import styles from './PageList.module.css';
import { useFinishedIds } from './queries.ts';

interface Props {
  readonly category: string;
  readonly pageId: string | undefined;
  readonly pages: readonly PageSummary[];
  readonly predicted: ReadonlySet<string> | undefined;
}

const ROW_HEIGHT = 48;

export function PageList({ category, pageId, pages, predicted }: Props): ReactNode {
  const text = useText();
  const [group, setGroup] = useState<Group>('all');
  const [typed, setTyped] = useState('');
  const finished = useFinishedIds(category);
  const whole = useLiveQuery(async () => finishedForAll(category), [category]);
  const found = useFoundPages(useQueue(category, pages), useDeferredValue(typed));
  const groups = useMemo(() => groupPages(found, predicted, whole), [found, predicted, whole]);
  const shown = groups[group];
  useEffect(() => listPages(shown), [shown]);

  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- Only React's compiler minds.
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  // Only a change of page moves the list, not the pages that a job adds meanwhile.
  const revealed = useRef<string>(undefined);
  useEffect(() => {
    if (revealed.current === pageId) return;
    revealed.current = pageId;
    const index = shown.findIndex(({ id }) => id === pageId);
    if (index >= 0) list.scrollToIndex(index);
  }, [list, shown, pageId]);

  return (
    <nav className={styles.list} aria-label={text({ en: 'Page list', ja: 'ページ一覧' })}>
      <div className={styles.filters}>
        <input
          type="search"
          className="field"
          placeholder={text({ en: 'Filter by title or id', ja: 'タイトルか ID で絞り込む' })}
          aria-label={text({ en: 'Filter by title or id', ja: 'タイトルか ID で絞り込む' })}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <select
          className="field"
          aria-label={text({ en: 'Pages to show', ja: '表示するページ' })}
          value={group}
          onChange={({ target }) => setGroup(target.value as Group)}
        >
          {Object.entries(GROUPS).map(([key, name]) => (
            <option key={key} value={key}>
              {`${text(name)} (${formatCount(groups[key as Group].length)})`}
            </option>
          ))}
        </select>
        <QueueOrderField category={category} />
      </div>
      <div ref={scroller} className={`${shared.list} ${styles.scroller}`}>
        {shown.length === 0 && (
          <p className="muted">
            {text({ en: 'No page matches the filter.', ja: '条件に合うページはありません。' })}
          </p>
        )}
        <ul style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const page = shown[index];
            return (
              <li key={page.id} style={{ top: start, height: ROW_HEIGHT }}>
                <a
                  className={shared.row}
                  href={href(pageRoute({ category, pageId: page.id }))}
                  aria-current={page.id === pageId ? 'page' : undefined}
                >
                  <strong lang="ja">{page.title}</strong>
                  <PageStatus
                    page={page}
                    isPredicted={predicted?.has(page.id)}
                    isDone={whole?.has(page.id)}
                    isPartlyDone={whole && finished?.has(page.id)}
                  />
                </a>
              </li>
            );
          })}
        </ul>
      </div>
      <div className={styles.add}>
        <AddButtons className="button quiet small" />
      </div>
    </nav>
  );
}

interface StatusProps {
  readonly page: PageSummary;
  readonly isPredicted: boolean | undefined;
  readonly isDone: boolean | undefined;
  /** It was marked done while an attribute was hidden, or before one was added. */
  readonly isPartlyDone: boolean | undefined;
}

function PageStatus({ page, isPredicted, isDone, isPartlyDone }: StatusProps): ReactNode {
  const text = useText();
  if (isDone) return <small className={styles.done}>{text({ en: '✓ Done', ja: '✓ 完了' })}</small>;
  if (isPartlyDone)
    return <small>{text({ en: 'Done for some attributes', ja: '一部の属性のみ完了' })}</small>;
  if (page.role === 'labelled') {
    const { labels } = page;
    return (
      <small>
        {text({ en: `Labelled · ${counted(labels, 'span')}`, ja: `ラベル付き · ${labels} 件` })}
      </small>
    );
  }
  return (
    <small className={isPredicted ? undefined : styles.unpredicted}>
      {text(
        isPredicted
          ? { en: 'Target · predicted', ja: '対象 · 予測済み' }
          : { en: 'Target · not predicted', ja: '対象 · 未予測' },
      )}
    </small>
  );
}
