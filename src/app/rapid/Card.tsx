import type { ReactNode } from 'react';
import type { Page } from '../../corpus/page.ts';
import type { Category } from '../../jobs/store.ts';
import type { Doubt } from '../../review/doubts.ts';
import { snippetOf } from '../../review/snippet.ts';
import { Chip, huesOf } from '../deciding/Chip.tsx';
import { useText } from '../i18n/index.ts';
import { percent, STATUS_NAMES } from '../review/marks.ts';
import { Snippet } from '../snippet/Snippet.tsx';
import styles from './rapid.module.css';

interface Props {
  readonly category: Category;
  readonly doubt: Doubt;
  /** Undefined while it is read. */
  readonly page: Page | undefined;
  readonly status: 'accepted' | 'rejected' | undefined;
}

/** About a sentence on each side. */
const CARD_REACH = 70;
const GLANCE_REACH = 14;

/** The suggestion to decide. Its value is always in the same place, so the eye need not search. */
export function Card({ category, doubt, page, status }: Props): ReactNode {
  const text = useText();
  const snippet = page && snippetOf(page, doubt, CARD_REACH);
  const confidence = percent(doubt.confidence);
  return (
    <>
      <div aria-live="polite" aria-atomic>
        <div className={styles.heading}>
          <h2 lang="ja">{page?.title}</h2>
          <Verdict status={status} />
          <span className="muted">
            {text({ en: `Confidence ${confidence}`, ja: `確信度 ${confidence}` })}
          </span>
        </div>
        <p className={styles.value}>
          <Chip category={category} attribute={doubt.attribute} />
          <strong lang="ja">{snippet?.quote}</strong>
        </p>
      </div>
      <p className={styles.context}>
        {snippet && <Snippet snippet={snippet} hue={huesOf(category).get(doubt.attribute)} />}
      </p>
    </>
  );
}

/** A neighbour of the card, in one line. */
export function Glance({ category, doubt, page, status }: Props): ReactNode {
  return (
    <p className={styles.glance}>
      <span lang="ja">{page?.title}</span>
      <span>
        {page && (
          <Snippet
            snippet={snippetOf(page, doubt, GLANCE_REACH)}
            hue={huesOf(category).get(doubt.attribute)}
          />
        )}
      </span>
      <Verdict status={status} />
    </p>
  );
}

function Verdict({ status }: Pick<Props, 'status'>): ReactNode {
  const text = useText();
  if (!status) return null;
  const tone = status === 'accepted' ? 'accent' : 'warning';
  return <span className={`badge ${tone}`}>{text(STATUS_NAMES[status])}</span>;
}
