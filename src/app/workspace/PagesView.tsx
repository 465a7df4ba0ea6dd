import { useEffect, useMemo, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import { AddButtons } from '../files/AddButtons.tsx';
import { useText } from '../i18n/index.ts';
import { InfoboxOffer } from '../learning/InfoboxOffer.tsx';
import { LearningStatus } from '../learning/LearningStatus.tsx';
import { useLookingAhead } from '../learning/use-looking-ahead.ts';
import { PageReview } from '../review/PageReview.tsx';
import { redirect } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { PageList } from './PageList.tsx';
import { usePredictedIds } from './queries.ts';
import type { ViewProps } from './view-props.ts';
import styles from './Workspace.module.css';

export function PagesView({
  category: schema,
  route: { pageId },
  pages,
  model,
}: ViewProps): ReactNode {
  const text = useText();
  const category = schema.name;
  const predicted = usePredictedIds(category);
  const page = useMemo(() => pages.find(({ id }) => id === pageId), [pages, pageId]);
  const firstId = pages.at(0)?.id;
  useEffect(() => {
    if (!pageId && firstId) redirect({ category, pageId: firstId });
  }, [category, pageId, firstId]);
  useLookingAhead(category, page?.id, pages);

  if (pages.length === 0) {
    return (
      <main>
        <Empty
          title={text({
            en: `${labelOf(schema)} has no pages yet`,
            ja: `${labelOf(schema)} にはまだページがありません`,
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

  const actions = (
    <>
      <InfoboxOffer category={schema} />
      <LearningStatus category={category} model={model} />
    </>
  );
  return (
    <div className={styles.pages}>
      <PageList {...{ category, pageId, pages, predicted }} />
      <main>
        {page && <PageReview category={category} pageId={page.id} actions={actions} />}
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
