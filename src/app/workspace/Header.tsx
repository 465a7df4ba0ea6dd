import { useMemo, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import type { Category, PageSummary } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import { openDialog } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { predictTargets } from '../jobs/prediction.ts';
import { useIsBusy } from '../jobs/state.ts';
import logo from '../logo.svg';
import { href, navigate, VIEWS, type Route } from '../route.ts';
import { useUpToDateIds } from './queries.ts';
import styles from './Workspace.module.css';

interface Props {
  readonly category: Category;
  readonly categories: readonly Category[];
  readonly route: Route;
  readonly pages: readonly PageSummary[];
  readonly model: Manifest | null;
}

const VIEW_NAMES = {
  pages: { en: 'Pages', ja: 'ページ' },
  table: { en: 'Table', ja: '表' },
  search: { en: 'Search', ja: '検索' },
  rapid: { en: 'Rapid', ja: '連続判定' },
  check: { en: 'Check labels', ja: 'ラベル点検' },
  compare: { en: 'Compare', ja: '比較' },
  attributes: { en: 'Attributes', ja: '属性' },
  models: { en: 'Models', ja: 'モデル' },
  scores: { en: 'Scores', ja: 'スコア' },
  'set-aside': { en: 'Set aside', ja: '保留ラベル' },
};

const DELETE = { en: 'Delete this category', ja: 'このカテゴリを削除' };

export function Header({ category, categories, route, pages, model }: Props): ReactNode {
  const text = useText();
  const isTraining = useIsBusy('training');
  const isPredicting = useIsBusy('prediction');
  const upToDate = useUpToDateIds(category.name);
  const { hasSetAside, hasLabels, hasTargets, hasUnpredicted, isSubmittable } = useMemo(
    () => ({
      hasSetAside: pages.some(({ setAside }) => setAside > 0),
      hasLabels: pages.some(({ role }) => role === 'labelled'),
      isSubmittable: pages.some(({ role, fromDump }) => role === 'target' && !fromDump),
      hasTargets: pages.some(({ role }) => role === 'target'),
      hasUnpredicted: pages.some(({ id, role }) => role === 'target' && !upToDate?.has(id)),
    }),
    [pages, upToDate],
  );
  // The step that comes next stands out. Imported labels deserve a whole training.
  const last = isSubmittable ? 'submit' : 'export';
  const next = !model && hasLabels ? 'train' : upToDate && (hasUnpredicted ? 'predict' : last);
  const look = (step: typeof next): string => (step === next ? 'button primary' : 'button');
  const whyNotPredict = !upToDate
    ? {
        en: 'First train or import a model, or label a page and mark it done',
        ja: '先にモデルを学習するか読み込むか、ページにラベルを付けて完了にしてください',
      }
    : !hasTargets && { en: 'There is no target page', ja: '対象ページがありません' };

  return (
    <header className={styles.header}>
      <a className={styles.brand} href={href({})} aria-label="Shinra Studio">
        <img src={logo} alt="" />
        <span>Shinra Studio</span>
      </a>
      <select
        className="field"
        aria-label={text({ en: 'Category', ja: 'カテゴリ' })}
        value={category.name}
        onChange={({ target }) => navigate({ category: target.value, view: route.view })}
      >
        {categories.map((one) => (
          <option key={one.name} value={one.name}>
            {labelOf(one)}
          </option>
        ))}
      </select>
      <button
        className={`button quiet ${styles.delete}`}
        title={text(DELETE)}
        aria-label={text(DELETE)}
        onClick={() => openDialog('delete-category')}
      >
        <svg viewBox="0 0 24 24" aria-hidden>
          <path d="M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5" />
        </svg>
      </button>
      {category.sample && (
        <span className="badge warning">
          {text({ en: 'Invented, model-labelled', ja: '架空の記事・モデルによるラベル' })}
        </span>
      )}
      <nav aria-label={text({ en: 'Views', ja: '画面' })}>
        {VIEWS.filter((view) => view !== 'set-aside' || hasSetAside).map((view) => (
          <a
            key={view}
            href={href({ category: category.name, view, pageId: route.pageId })}
            aria-current={view === route.view ? 'page' : undefined}
          >
            {text(VIEW_NAMES[view])}
          </a>
        ))}
      </nav>
      <div className={styles.steps}>
        <button className={look('train')} disabled={isTraining} onClick={() => openDialog('train')}>
          {text({ en: 'Train', ja: '学習' })}
        </button>
        <button
          className={look('predict')}
          disabled={isPredicting || whyNotPredict !== false}
          title={whyNotPredict ? text(whyNotPredict) : undefined}
          onClick={() => void predictTargets(category.name)}
        >
          {text({ en: 'Predict all targets', ja: '全対象ページを予測' })}
        </button>
        <button className={look('export')} onClick={() => openDialog('export')}>
          {text({ en: 'Export', ja: '書き出し' })}
        </button>
        <button className={look('submit')} onClick={() => openDialog('submission')}>
          {text({ en: 'Submission', ja: '提出ファイル' })}
        </button>
      </div>
    </header>
  );
}
