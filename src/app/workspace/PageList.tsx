import { useVirtualizer } from '@tanstack/react-virtual';
import { useDeferredValue, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import { AddButtons } from '../files/AddButtons.tsx';
import { useText } from '../i18n/index.ts';
import { href } from '../route.ts';
import { counted, formatCount } from '../ui/format.ts';
import styles from './PageList.module.css';

interface Props {
  readonly category: string;
  readonly pageId: string | undefined;
  readonly pages: readonly PageSummary[];
  readonly predicted: ReadonlySet<string> | undefined;
}

const ROW_HEIGHT = 48;

const GROUPS = {
  all: { en: 'All pages', ja: 'すべてのページ' },
  labelled: { en: 'Labelled', ja: 'ラベル付き' },
  target: { en: 'Targets', ja: '対象ページ' },
  predicted: { en: 'Predicted targets', ja: '予測済みの対象ページ' },
  unpredicted: { en: 'Targets not predicted', ja: '未予測の対象ページ' },
};
type Group = keyof typeof GROUPS;

/** Width and case don't matter in a search. */
const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

export function PageList({ category, pageId, pages, predicted }: Props): ReactNode {
  const text = useText();
  const [group, setGroup] = useState<Group>('all');
  const [typed, setTyped] = useState('');
  const query = fold(useDeferredValue(typed).trim());

  const found = useMemo(
    () =>
      query ? pages.filter(({ id, title }) => fold(`${id}\n${title}`).includes(query)) : pages,
    [pages, query],
  );
  const groups = useMemo(() => {
    const target = found.filter(({ role }) => role === 'target');
    return {
      all: found,
      labelled: found.filter(({ role }) => role === 'labelled'),
      target,
      predicted: target.filter(({ id }) => predicted?.has(id)),
      unpredicted: target.filter(({ id }) => !predicted?.has(id)),
    };
  }, [found, predicted]);
  const shown = groups[group];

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
      </div>
      <div ref={scroller} className={styles.scroller}>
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
                  href={href({ category, pageId: page.id })}
                  aria-current={page.id === pageId ? 'page' : undefined}
                >
                  <strong lang="ja">{page.title}</strong>
                  <PageStatus page={page} isPredicted={predicted?.has(page.id)} />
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

function PageStatus(props: { page: PageSummary; isPredicted: boolean | undefined }): ReactNode {
  const text = useText();
  const { page, isPredicted } = props;
  if (page.role === 'labelled') {
    const { labels } = page;
    return (
      <small>
        {text({ en: `Labelled · ${counted(labels, 'span')}`, ja: `ラベル付き · ${labels} 件` })}
      </small>
    );
  }
  return (
    <small className={isPredicted ? styles.predicted : styles.unpredicted}>
      {text(
        isPredicted
          ? { en: 'Target · predicted', ja: '対象 · 予測済み' }
          : { en: 'Target · not predicted', ja: '対象 · 未予測' },
      )}
    </small>
  );
}
