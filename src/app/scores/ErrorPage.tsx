import type { ReactNode } from 'react';
import { spanKey, type Span } from '../../corpus/span.ts';
import type { PageOutcome } from '../../extract/threshold.ts';
import type { Category } from '../../jobs/store.ts';
import { changeParams } from '../browse/params.ts';
import { ComparedArticle } from '../compare/ComparedArticle.tsx';
import { usePagesAtHand } from '../deciding/use-pages.ts';
import { useText } from '../i18n/index.ts';
import { href, type Route } from '../route.ts';
import { Failure } from '../ui/Failure.tsx';
import { ErrorList } from './ErrorList.tsx';
import styles from './errors.module.css';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly outcome: PageOutcome;
  /** Otherwise the predictions are a result set's. */
  readonly isModel: boolean;
}

/** One scored page, with its gold labels and the predictions drawn together. */
export function ErrorPage({ category, route, outcome: { id, pairs }, isModel }: Props): ReactNode {
  const text = useText();
  const { pageOf, failure } = usePagesAtHand(category, [id]);
  const page = pageOf(id);
  const { span: key, ...params } = route.params ?? {};
  const focus = pairs
    .flatMap(({ answer, predicted }) => [answer, predicted])
    .find((span) => span && spanKey(span) === key);
  const onFocus = (span: Span): void => changeParams({ span: spanKey(span) });
  const signs: [string, string] = [
    text({ en: 'gold', ja: '正解' }),
    text(isModel ? { en: 'model', ja: 'モデル' } : { en: 'result', ja: '結果' }),
  ];
  return (
    <div className={styles.opened}>
      <header>
        <a
          className="button quiet"
          autoFocus
          href={href({ category: category.name, view: 'scores', params })}
        >
          <span aria-hidden>←</span> {text({ en: 'All errors', ja: '誤りの一覧' })}
        </a>
        <h2 lang="ja">{page?.title}</h2>
        <a
          className="button"
          href={href({ category: category.name, pageId: id, params: focus && { span: key } })}
        >
          {text({ en: 'Edit the labels', ja: 'ラベルを編集' })}
        </a>
      </header>
      <div className={styles.article}>
        <Failure cause={failure} />
        {page && <ComparedArticle {...{ category, page, pairs, signs, focus, onFocus }} />}
      </div>
      <nav aria-label={text({ en: 'Errors on this page', ja: 'このページの誤り' })}>
        {page && <ErrorList {...{ category, route, page, pairs }} />}
      </nav>
    </div>
  );
}
