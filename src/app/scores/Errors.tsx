import { useMemo, useState, type ReactNode } from 'react';
import { ERROR_KINDS, type Pair } from '../../extract/errors.ts';
import type { PageOutcome } from '../../extract/threshold.ts';
import type { Category } from '../../jobs/store.ts';
import { AttributeFilter } from '../browse/AttributeFilter.tsx';
import { changeParams } from '../browse/params.ts';
import { usePagesAtHand } from '../deciding/use-pages.ts';
import { useText } from '../i18n/index.ts';
import type { Route } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { Failure } from '../ui/Failure.tsx';
import { formatCount } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import { KIND_NAMES } from './describe.ts';
import { ErrorList } from './ErrorList.tsx';
import styles from './errors.module.css';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly outcomes: readonly PageOutcome[];
}

/** The errors that are listed at first, and that each press of the button adds. */
const BATCH = 20;

export function Errors({ category, route, outcomes }: Props): ReactNode {
  const text = useText();
  const kind = ERROR_KINDS.find((known) => known === route.params?.kind);
  const attribute = route.params?.attribute;
  const [listed, setListed] = useState(BATCH);

  const errors = useMemo(() => {
    const concerns = ({ answer, predicted }: Pair): boolean =>
      !attribute || answer?.attribute === attribute || predicted?.attribute === attribute;
    return outcomes.flatMap(({ id, pairs }) =>
      pairs.filter((pair) => pair.kind !== 'match' && concerns(pair)).map((pair) => ({ id, pair })),
    );
  }, [outcomes, attribute]);
  const ofKind = (wanted: typeof kind): typeof errors =>
    errors.filter(({ pair }) => pair.kind === (wanted ?? pair.kind));
  const chosen = ofKind(kind);
  const pages = new Map<string, PageOutcome['pairs']>();
  for (const { id, pair } of chosen.slice(0, listed))
    pages.set(id, [...(pages.get(id) ?? []), pair]);

  return (
    <Section
      title={text({ en: 'Errors', ja: '誤り' })}
      intro={text({
        en: 'Each opens in its page, with the gold and the prediction together.',
        ja: '選ぶと、正解と予測を重ねたページが開きます。',
      })}
      actions={<AttributeFilter {...{ category, attribute }} />}
    >
      <div className={styles.kinds}>
        {[undefined, ...ERROR_KINDS].map((each) => (
          <button
            key={each ?? 'all'}
            className="button small"
            aria-pressed={each === kind}
            onClick={() => changeParams({ kind: each })}
          >
            {text(each ? KIND_NAMES[each] : { en: 'All', ja: 'すべて' })}{' '}
            <span className="muted">{formatCount(ofKind(each).length)}</span>
          </button>
        ))}
      </div>
      {chosen.length === 0 && (
        <Empty
          title={text({ en: 'No such errors', ja: '該当する誤りはありません' })}
          advice={text(
            attribute || errors.length > 0
              ? {
                  en: 'Choose another kind or attribute.',
                  ja: 'ほかの種類や属性を選んでください。',
                }
              : {
                  en: 'Every prediction matches the gold.',
                  ja: '予測はすべて正解と一致しています。',
                },
          )}
        />
      )}
      {[...pages].map(([id, pairs]) => (
        <PageErrors key={id} {...{ category, route, id, pairs }} />
      ))}
      {chosen.length > listed && (
        <button className={`button ${styles.more}`} onClick={() => setListed(listed + BATCH)}>
          {text({ en: 'Show more errors', ja: 'さらに表示' })}
        </button>
      )}
    </Section>
  );
}

function PageErrors(props: Omit<Props, 'outcomes'> & Omit<PageOutcome, 'counts'>): ReactNode {
  const { category, route, id, pairs } = props;
  const { pageOf, failure } = usePagesAtHand(category, [id]);
  const page = pageOf(id);
  if (!page) return <Failure cause={failure} />;
  return (
    <div className={styles.page}>
      <h3 lang="ja">{page.title}</h3>
      <ErrorList {...{ category, route, page, pairs }} />
    </div>
  );
}
