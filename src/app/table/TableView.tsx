import { useMemo, useState, type ReactNode } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { attributesInUse } from '../../jobs/attributes.ts';
import { isFiltering } from '../../jobs/table-query.ts';
import { ParamInput } from '../browse/ParamInput.tsx';
import { changeParams } from '../browse/params.ts';
import { useBrowser } from '../browse/use-browser.ts';
import { saveFile } from '../files/save.ts';
import { useText } from '../i18n/index.ts';
import { redirect } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { Failure } from '../ui/Failure.tsx';
import { counted, formatCount } from '../ui/format.ts';
import type { ViewProps } from '../workspace/view-props.ts';
import { Grid } from './Grid.tsx';
import { queryOf } from './query.ts';
import styles from './table.module.css';
import { useReading, useWindow } from './use-table.ts';

const GROUPS = {
  '': { en: 'All pages', ja: 'すべてのページ' },
  reviewed: { en: 'Labelled or done', ja: 'ラベル付き・完了' },
  open: { en: 'Not reviewed', ja: '未確認' },
};
const FILTER = { en: 'Filter by title, id or value', ja: 'タイトル・ID・値で絞り込む' };

/** The structured Wikipedia: a row for each page and a column for each attribute. */
export function TableView({ category, route, pages }: ViewProps): ReactNode {
  const text = useText();
  const { params = {} } = route;
  const attributes = useMemo(() => attributesInUse(category), [category]);
  const query = useMemo(() => queryOf(route.params, attributes), [route.params, attributes]);
  const [range, setRange] = useState<readonly [number, number]>([0, 20]);

  const browsing = useBrowser(category.name, pages);
  const { client } = browsing;
  const { reading, failure } = useReading(browsing);
  const { value: window, failure: windowFailure } = useWindow(client, query, range, reading);
  const isComplete = window?.query === query && window.reading?.unread === 0;
  const nothing = pages.length === 0 ? NO_PAGES : NO_MATCH;

  const [saving, setSaving] = useState<{ isBusy?: boolean; failure?: Message }>({});
  const download = async (): Promise<void> => {
    setSaving({ isBusy: true });
    try {
      saveFile(await client!.ask((api) => api.csv(query)), `${category.name}.csv`);
      setSaving({});
    } catch (error) {
      setSaving({ failure: messageOf(error) });
    }
  };
  const clear = (): void => {
    const kept = Object.entries(params).filter(([name]) => name === 'sort' || name === 'down');
    redirect({ ...route, params: Object.fromEntries(kept) });
  };

  return (
    <main className={styles.view}>
      <div className={styles.toolbar}>
        <ParamInput
          param="q"
          value={params.q}
          placeholder={text(FILTER)}
          aria-label={text(FILTER)}
        />
        <select
          className="field"
          aria-label={text({ en: 'Pages to show', ja: '表示するページ' })}
          value={params.pages ?? ''}
          onChange={({ target }) => changeParams({ pages: target.value })}
        >
          {Object.entries(GROUPS).map(([key, name]) => (
            <option key={key} value={key}>
              {text(name)}
            </option>
          ))}
        </select>
        {isFiltering(query.filter) && (
          <button className="button quiet" onClick={clear}>
            {text({ en: 'Clear filters', ja: '絞り込みを解除' })}
          </button>
        )}
        <p className="muted" role="status">
          {window && text(summary(window.count, pages.length, window.reading?.unread))}
        </p>
        <span className={styles.legend}>
          <span className={styles.suggested}>{text({ en: 'Dashed', ja: '破線' })}</span>
          {text({ en: ' values are suggestions', ja: 'の値は未確認の候補' })}
        </span>
        <button className="button" disabled={!isComplete || saving.isBusy} onClick={download}>
          {text(saving.isBusy ? WRITING : { en: 'Download CSV', ja: 'CSV をダウンロード' })}
        </button>
      </div>
      <Failure cause={browsing.failure ?? failure ?? windowFailure ?? saving.failure} />
      <Grid {...{ category, attributes, route, query, window, isComplete }} onRange={setRange}>
        {isComplete && window.count === 0 && (
          <Empty title={text(nothing.title)} advice={text(nothing.advice)} />
        )}
      </Grid>
    </main>
  );
}

const WRITING = { en: 'Writing…', ja: '書き出し中…' };
const NO_PAGES = {
  title: { en: 'No pages yet', ja: 'まだページがありません' },
  advice: {
    en: 'Drop pages in this window.',
    ja: 'ページをこのウィンドウにドロップしてください。',
  },
};
const NO_MATCH = {
  title: { en: 'No page passes the filters', ja: '条件に合うページはありません' },
  advice: {
    en: 'Loosen a filter, or clear them all.',
    ja: '条件を緩めるか、絞り込みを解除してください。',
  },
};

function summary(shown: number, all: number, unread = 0): Message {
  const [part, whole, left] = [shown, all, unread].map(formatCount);
  return {
    en: `${shown < all ? `${part} of ` : ''}${counted(all, 'page')}${unread ? ` · ${left} still to read` : ''}`,
    ja: `${whole} ページ${shown < all ? `中 ${part} 件` : ''}${unread ? ` · 残り ${left} 件を読み込み中` : ''}`,
  };
}
