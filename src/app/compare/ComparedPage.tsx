import { useEffect, useState, type ReactNode } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { Pair } from '../../extract/errors.ts';
import { concerns, pairSets } from '../../review/agreement.ts';
import { readLabelSet } from '../../storage/label-sets.ts';
import { usePagesAtHand } from '../deciding/use-pages.ts';
import { useText } from '../i18n/index.ts';
import { useIsBusy } from '../jobs/state.ts';
import { store } from '../store.ts';
import { Empty } from '../ui/Empty.tsx';
import type { LabelSet, Side } from './sets.ts';
import { Settling, type PageProps } from './Settling.tsx';

interface Props extends PageProps {
  readonly predict: (model: LabelSet, ids: readonly string[]) => void;
}

interface Read {
  readonly pairs?: readonly Pair[];
  /** A set that does not cover the page. */
  readonly absent?: Side;
  readonly failure?: Message;
}

/** The sets are read once, so that a settled difference stays in the list and can be changed. */
export function ComparedPage({ predict, ...props }: Props): ReactNode {
  const { category, route, pageId, sides } = props;
  const text = useText();
  const isPredicting = useIsBusy('prediction');
  const { pageOf, reviewed, failure: unread } = usePagesAtHand(category, [pageId]);
  const [read, setRead] = useState<Read>({});
  const [a, b, attribute] = [sides.a.id, sides.b.id, route.params!.attribute];
  useEffect(() => {
    Promise.all([a, b].map((set) => readLabelSet(store.db, category, set, [pageId]))).then(
      ([[inA], [inB]]) =>
        setRead(
          inA && inB
            ? { pairs: pairSets(inA, inB).filter((pair) => concerns(pair, attribute)) }
            : { absent: inA ? 'b' : 'a' },
        ),
      (error) => setRead({ failure: messageOf(error) }),
    );
  }, [category, pageId, a, b, attribute]);

  const page = pageOf(pageId);
  const { pairs, absent, failure = unread } = read;
  if (page && reviewed && pairs) return <Settling {...props} {...{ page, reviewed, pairs }} />;
  const lacking = absent && sides[absent];
  return (
    <main>
      {failure && (
        <Empty
          title={text({ en: 'This page cannot be opened', ja: 'このページを開けません' })}
          advice={text(failure)}
        />
      )}
      {!failure && lacking && (
        <Empty
          title={text({
            en: `This page is not in ${lacking.name.en}`,
            ja: `このページは「${lacking.name.ja}」にありません`,
          })}
          advice={text({
            en: 'The list has the pages that both sets cover.',
            ja: '両方のセットにあるページは、左の一覧から選べます。',
          })}
        >
          {lacking.kind === 'model' && (
            <button
              className="button primary"
              disabled={isPredicting}
              onClick={() => predict(lacking, [pageId])}
            >
              {text({ en: 'Predict this page', ja: 'このページを予測' })}
            </button>
          )}
        </Empty>
      )}
    </main>
  );
}
