import { useMemo, useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { SCOPES } from '../../jobs/search.ts';
import { foldText } from '../../review/fold.ts';
import { AttributeFilter } from '../browse/AttributeFilter.tsx';
import { ParamInput } from '../browse/ParamInput.tsx';
import { changeParams } from '../browse/params.ts';
import { useBrowser } from '../browse/use-browser.ts';
import { useText } from '../i18n/index.ts';
import { Empty } from '../ui/Empty.tsx';
import { Failure } from '../ui/Failure.tsx';
import { counted, formatCount } from '../ui/format.ts';
import type { ViewProps } from '../workspace/view-props.ts';
import { FoundItem } from './FoundItem.tsx';
import styles from './search.module.css';
import { useSearch, type Findings } from './use-search.ts';

const SCOPE_NAMES = {
  text: { en: 'Titles and text', ja: 'タイトルと本文' },
  titles: { en: 'Titles', ja: 'タイトル' },
  values: { en: 'Values', ja: '値' },
};
const SEARCH = { en: 'Search all pages', ja: 'すべてのページを検索' };
/** The pages that are listed at first, and that each press of the button adds. */
const BATCH = 30;

export function SearchView({ category, route: { params = {} }, pages }: ViewProps): ReactNode {
  const text = useText();
  const scope = SCOPES.find((known) => known === params.in) ?? 'text';
  const attribute = params.attribute;
  const words = foldText(params.q ?? '').trim();
  // A new round is a new query, and so searches again.
  const [round, setRound] = useState(0);
  const query = useMemo(
    () => (words ? { text: words, scope, attribute, round } : undefined),
    [words, scope, attribute, round],
  );
  const { client, failure } = useBrowser(category.name, pages);
  const search = useSearch(client, query);
  const { findings, isRunning } = search;
  const [more, setMore] = useState({ query, listed: BATCH });
  const listed = more.query === query ? more.listed : BATCH;

  return (
    <main className="view">
      <div className={styles.column}>
        <search className={styles.bar}>
          <ParamInput
            param="q"
            value={params.q}
            autoFocus
            placeholder={text(SEARCH)}
            aria-label={text(SEARCH)}
          />
          <select
            className="field"
            aria-label={text({ en: 'Search in', ja: '検索対象' })}
            value={scope}
            onChange={({ target }) => changeParams({ in: target.value, attribute: '' })}
          >
            {SCOPES.map((key) => (
              <option key={key} value={key}>
                {text(SCOPE_NAMES[key])}
              </option>
            ))}
          </select>
          {scope === 'values' && <AttributeFilter {...{ category, attribute }} />}
        </search>
        <Failure cause={failure ?? search.failure} />
        <div className={styles.status}>
          <p className="muted" role="status">
            {findings && text(summary(findings, isRunning, pages.length))}
          </p>
          {query && (
            <button
              className="button quiet small"
              onClick={isRunning ? search.stop : () => setRound(round + 1)}
            >
              {text(isRunning ? { en: 'Stop', ja: '中止' } : { en: 'Search again', ja: '再検索' })}
            </button>
          )}
        </div>
        {!query && <Empty title={text(START.title)} advice={text(START.advice)} />}
        {findings?.isDone && findings.pages.length === 0 && (
          <Empty title={text(NOTHING.title)} advice={text(NOTHING.advice)} />
        )}
        {client && findings && findings.pages.length > 0 && (
          <ol
            className={styles.found}
            aria-label={text({ en: 'Pages found', ja: '見つかったページ' })}
          >
            {findings.pages.slice(0, listed).map((page) => (
              <FoundItem key={page.id} query={findings.query} {...{ client, category, page }} />
            ))}
          </ol>
        )}
        {findings && findings.pages.length > listed && (
          <button className="button" onClick={() => setMore({ query, listed: listed + BATCH })}>
            {text({ en: 'Show more pages', ja: 'さらに表示' })}
          </button>
        )}
      </div>
    </main>
  );
}

const START = {
  title: { en: 'Find words on any page', ja: 'すべてのページから語句を探します' },
  advice: {
    en: 'Type part of a title, of an article or of a value. Width and case do not matter.',
    ja: 'タイトル、本文、値の一部を入力してください。全角・半角、大文字・小文字は区別しません。',
  },
};
const NOTHING = {
  title: { en: 'Nothing found', ja: '見つかりませんでした' },
  advice: {
    en: 'The words must stand together as typed. Try fewer of them, or search somewhere else.',
    ja: '入力したとおりの並びで探します。語句を短くするか、検索対象を変えてください。',
  },
};

function summary({ pages, searched, isDone }: Findings, isRunning: boolean, all: number): Message {
  const hits = pages.reduce((sum, page) => sum + page.hits, 0);
  const found = {
    en: `${counted(pages.length, 'page')}${hits ? `, ${counted(hits, 'hit')}` : ''}`,
    ja: `${formatCount(pages.length)} ページ${hits ? `、${formatCount(hits)} か所` : ''}`,
  };
  if (isDone) return found;
  const [part, whole] = [searched, all].map(formatCount);
  return {
    en: `${found.en} · ${isRunning ? 'searched' : 'stopped after'} ${part} of ${whole}`,
    ja: `${found.ja} · ${whole} ページ中 ${part} 件${isRunning ? 'を検索済み' : 'で中止'}`,
  };
}
