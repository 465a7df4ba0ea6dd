import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import { AddButtons } from '../files/AddButtons.tsx';
import { useText } from '../i18n/index.ts';
import { predictPage } from '../jobs/prediction.ts';
import { useIsBusy } from '../jobs/state.ts';
import { useTraining } from '../jobs/training.ts';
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
  const isBusy = useIsBusy('prediction');
  const page = useMemo(() => pages.find(({ id }) => id === pageId), [pages, pageId]);
  const firstId = pages.at(0)?.id;
  useEffect(() => {
    if (!pageId && firstId) redirect({ category, pageId: firstId });
  }, [category, pageId, firstId]);
  const canPredict = page && model && predicted && !predicted.has(page.id);
  useSuggesting(category, model?.id, canPredict && page.role === 'target' ? page.id : undefined);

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

  const predictButton = canPredict && (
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

/** Once `lite` has stood in for a BERT, a target is predicted on opening, by whichever is current. */
function useSuggesting(
  category: string,
  modelId: string | undefined,
  pageId: string | undefined,
): void {
  const isOn = useTraining(({ suggesting }) => suggesting === category);
  const isBusy = useIsBusy('prediction');
  // A page that failed or was cancelled is not tried again and again.
  const tried = useRef('');
  useEffect(() => {
    const attempt = `${modelId}/${pageId}`;
    if (!isOn || isBusy || pageId === undefined || tried.current === attempt) return;
    tried.current = attempt;
    void predictPage(category, pageId, { unasked: true });
  }, [isOn, isBusy, category, modelId, pageId]);
}
