import { useEffect, useMemo, type ReactNode } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import { AddButtons } from '../files/AddButtons.tsx';
import { useText } from '../i18n/index.ts';
import { predictPage } from '../jobs/model-jobs.ts';
import { useIsBusy } from '../jobs/state.ts';
import { PageReview } from '../review/PageReview.tsx';
import { redirect } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { PageList } from './PageList.tsx';
import styles from './Workspace.module.css';

interface Props {
  readonly category: string;
  readonly pageId: string | undefined;
  readonly pages: readonly PageSummary[];
  readonly model: Manifest | null;
  readonly predicted: ReadonlySet<string> | undefined;
}

export function PagesView({ category, pageId, pages, model, predicted }: Props): ReactNode {
  const text = useText();
  const isBusy = useIsBusy('model');
  const page = useMemo(() => pages.find(({ id }) => id === pageId), [pages, pageId]);
  const firstId = pages.at(0)?.id;
  useEffect(() => {
    if (!pageId && firstId) redirect({ category, pageId: firstId });
  }, [category, pageId, firstId]);

  if (pages.length === 0) {
    return (
      <main>
        <Empty
          title={text({
            en: `${category} has no pages yet`,
            ja: `${category} にはまだページがありません`,
          })}
          advice={text({
            en: 'Drop its pages anywhere in this window, as HTML, plain text, or tokens with their vocab.txt.',
            ja: 'HTML、プレーンテキスト、またはトークンと vocab.txt を、このウィンドウにドロップしてください。',
          })}
        >
          <AddButtons />
        </Empty>
      </main>
    );
  }

  const predictButton = page && model && predicted && !predicted.has(page.id) && (
    <button
      className="button small"
      disabled={isBusy}
      onClick={() => void predictPage(category, page.id)}
    >
      {text({ en: 'Predict this page', ja: 'このページを予測' })}
    </button>
  );
  return (
    <div className={styles.pages}>
      <PageList {...{ category, pageId, pages, predicted }} />
      <main>
        {page && <PageReview category={category} pageId={page.id} actions={predictButton} />}
        {!page && pageId && (
          <Empty
            title={text({ en: `There is no page ${pageId}`, ja: `ページ ${pageId} はありません` })}
            advice={text({
              en: 'Choose a page from the list.',
              ja: '一覧からページを選んでください。',
            })}
          />
        )}
      </main>
    </div>
  );
}
