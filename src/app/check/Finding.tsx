import type { ReactNode } from 'react';
import type { Page } from '../../corpus/page.ts';
import type { Message } from '../../corpus/problem.ts';
import type { Suggestion } from '../../corpus/span.ts';
import type { PageFinding } from '../../jobs/audit/page-finding.ts';
import type { Category } from '../../jobs/store.ts';
import type { FindingKind, FindingState } from '../../review/findings.ts';
import { snippetOf } from '../../review/snippet.ts';
import { Chip, huesOf } from '../deciding/Chip.tsx';
import shared from '../deciding/deciding.module.css';
import { useText } from '../i18n/index.ts';
import { percent } from '../review/marks.ts';
import { Snippet } from '../snippet/Snippet.tsx';
import { Failure } from '../ui/Failure.tsx';
import styles from './check.module.css';

export const KIND_NAMES: Record<FindingKind, Message> = {
  omission: { en: 'Missing label', ja: 'ラベルの漏れ' },
  needless: { en: 'Extra label', ja: '余分なラベル' },
  boundary: { en: 'Wrong boundary', ja: '範囲の誤り' },
  attribute: { en: 'Wrong attribute', ja: '属性の誤り' },
};

const FIXES: Record<FindingKind, Message> = {
  omission: { en: 'Fixing it adds the label.', ja: '修正すると、ラベルを追加します。' },
  needless: { en: 'Fixing it removes the label.', ja: '修正すると、ラベルを取り除きます。' },
  boundary: { en: 'Fixing it resizes the label.', ja: '修正すると、ラベルの範囲を変えます。' },
  attribute: { en: 'Fixing it changes the attribute.', ja: '修正すると、属性を変えます。' },
};

const STATE_NAMES = {
  fixed: { en: 'Fixed', ja: '修正済み' },
  dismissed: { en: 'Dismissed', ja: 'そのまま' },
};
const DETAIL_REACH = 80;

interface Props {
  readonly category: Category;
  readonly finding: PageFinding;
  readonly state: FindingState;
}

/** Two lines: what is suspected, and where. */
export function FindingRow({ category, finding, state }: Props): ReactNode {
  const text = useText();
  const { kind, label, proposal, proposed, snippet, title } = finding;
  const { attribute } = (label ?? proposal)!;
  return (
    <>
      <span className={styles.line}>
        <strong>{text(KIND_NAMES[kind])}</strong>
        <Chip {...{ category, attribute }} />
        {label && proposal && '→'}
        {kind === 'attribute' && <Chip category={category} attribute={proposal!.attribute} />}
        {kind === 'boundary' && <span lang="ja">{proposed}</span>}
        <small lang="ja">{title}</small>
        <State state={state} />
      </span>
      <span className={styles.snippet}>
        <Snippet snippet={snippet} hue={huesOf(category).get(attribute)} />
      </span>
    </>
  );
}

interface DetailProps extends Props {
  readonly page: Page | undefined;
  readonly problem: Message | undefined;
  /** The buttons. */
  readonly children: ReactNode;
}

export function FindingDetail(props: DetailProps): ReactNode {
  const { category, finding, state, page, problem, children } = props;
  const text = useText();
  const { kind, label, proposal, proposed, title } = finding;
  const place = (label ?? proposal)!;
  const snippet = page && !problem ? snippetOf(page, place, DETAIL_REACH) : finding.snippet;
  const side = (span: Suggestion | undefined, quote = ''): ReactNode =>
    span ? (
      <dd>
        <Chip category={category} attribute={span.attribute} /> <strong lang="ja">{quote}</strong>{' '}
        <span className="muted">
          {text({
            en: `confidence ${percent(span.confidence)}`,
            ja: `確信度 ${percent(span.confidence)}`,
          })}
        </span>
      </dd>
    ) : (
      <dd className="muted">{text({ en: 'Nothing', ja: 'なし' })}</dd>
    );

  return (
    <section
      className={styles.detail}
      aria-label={text({ en: 'Selected finding', ja: '選択中の指摘' })}
      aria-busy={!page && !problem}
    >
      <div className={shared.actions}>{children}</div>
      <Failure cause={problem} />
      <div aria-live="polite" aria-atomic>
        <h2>
          {text(KIND_NAMES[kind])} <State state={state} />
        </h2>
        <p className="muted">{text(FIXES[kind])}</p>
        <dl>
          <dt>{text({ en: 'Page', ja: 'ページ' })}</dt>
          <dd lang="ja">{title}</dd>
          <dt>{text({ en: 'Label', ja: 'ラベル' })}</dt>
          {side(label, finding.snippet.quote)}
          <dt>{text({ en: 'Model', ja: 'モデル' })}</dt>
          {side(proposal, proposed)}
        </dl>
      </div>
      <p className={styles.context}>
        <Snippet snippet={snippet} hue={huesOf(category).get(place.attribute)} />
      </p>
    </section>
  );
}

function State({ state }: Pick<Props, 'state'>): ReactNode {
  const text = useText();
  if (state === 'open') return null;
  return (
    <span className={`badge ${state === 'fixed' ? 'accent' : ''}`}>{text(STATE_NAMES[state])}</span>
  );
}
