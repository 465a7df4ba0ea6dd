import type { ReactNode } from 'react';
import type { Page } from '../../corpus/page.ts';
import { spanKey } from '../../corpus/span.ts';
import { spanOf } from '../../extract/errors.ts';
import type { PageOutcome } from '../../extract/threshold.ts';
import { attributeLabel } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { snippetOf } from '../../review/snippet.ts';
import { Chip, huesOf } from '../deciding/Chip.tsx';
import { useText } from '../i18n/index.ts';
import { percent } from '../review/marks.ts';
import { href, redirect, type Route } from '../route.ts';
import { Snippet } from '../snippet/Snippet.tsx';
import { KIND_NAMES } from './describe.ts';
import styles from './errors.module.css';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly page: Page;
  readonly pairs: PageOutcome['pairs'];
}

const REACH = 16;

const reveal = (link: HTMLElement | null): void => void link?.scrollIntoView({ block: 'nearest' });

/** The errors among a page's pairs, each as a link to its place. */
export function ErrorList({ category, route, page, pairs }: Props): ReactNode {
  const text = useText();
  const hues = huesOf(category);
  const isOpen = route.pageId === page.id && Boolean(route.params?.span);
  return (
    <ul className={styles.errors}>
      {pairs.map((pair) => {
        if (pair.kind === 'match') return null;
        const span = spanOf(pair);
        const key = spanKey(span);
        const target = { ...route, pageId: page.id, params: { ...route.params, span: key } };
        const { kind, predicted } = pair;
        const isFocus = [key, predicted && spanKey(predicted)].includes(route.params?.span ?? '');
        return (
          <li key={key}>
            <a
              ref={isOpen && isFocus ? reveal : undefined}
              href={href(target)}
              aria-current={isOpen && isFocus ? 'true' : undefined}
              onClick={(event) => {
                // Back leaves the page, however many of its errors were looked at.
                if (!isOpen) return;
                event.preventDefault();
                redirect(target);
              }}
            >
              <span className={styles.what}>
                <span className="badge">{text(KIND_NAMES[kind])}</span>{' '}
                <Chip category={category} attribute={span.attribute} />
              </span>
              <span>
                <Snippet snippet={snippetOf(page, span, REACH)} hue={hues.get(span.attribute)} />
                {predicted && (
                  <span className={styles.predicted}>
                    {text({ en: 'Predicted', ja: '予測' })}{' '}
                    <strong lang="ja">
                      {kind === 'boundary' && snippetOf(page, predicted).quote}
                      {kind === 'attribute' && attributeLabel(category, predicted.attribute)}
                    </strong>{' '}
                    {predicted.confidence < 1 && percent(predicted.confidence)}
                  </span>
                )}
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
