import { useMemo, useState, type ReactNode } from 'react';
import { attributeLabel, attributesInUse } from '../../jobs/attributes.ts';
import { Busy } from '../deciding/Busy.tsx';
import shared from '../deciding/deciding.module.css';
import { useJournal, writtenEntries } from '../deciding/journal.ts';
import { LongList } from '../deciding/LongList.tsx';
import { useText } from '../i18n/index.ts';
import { useIsBusy } from '../jobs/state.ts';
import { useTask } from '../jobs/use-task.ts';
import { href } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { formatCount } from '../ui/format.ts';
import type { ViewProps } from '../workspace/view-props.ts';
import { Deck } from './Deck.tsx';
import styles from './rapid.module.css';
import { decidedIn } from './tally.ts';

const ROW_HEIGHT = 34;

/** One attribute's undecided suggestions from all pages, the least confident first. */
export function RapidView({ category, route }: ViewProps): ReactNode {
  const text = useText();
  const newListing = (): { category: string; entries: number } => ({
    category: category.name,
    entries: writtenEntries(),
  });
  const [listing, setListing] = useState(newListing);
  const relist = (): void => setListing(newListing());
  const task = useTask('listDoubts', listing);
  const doubts = task.value;
  // An empty list fills when a prediction ends. One in use never changes by itself.
  const isPredicting = useIsBusy('prediction');
  const [wasPredicting, setWasPredicting] = useState(isPredicting);
  if (wasPredicting !== isPredicting) {
    setWasPredicting(isPredicting);
    if (!isPredicting && doubts?.size === 0) relist();
  }
  const journal = useJournal((state) => state.journal);
  const decided = useMemo(() => decidedIn(journal.slice(listing.entries)), [journal, listing]);

  if (!doubts) {
    return (
      <main className={shared.column}>
        <Busy task={task} />
      </main>
    );
  }
  const known = attributesInUse(category).map(({ name }) => name);
  const attributes = [...new Set([...known, ...doubts.keys()])].filter((name) => doubts.has(name));
  const attribute = attributes.find((name) => name === route.params?.attribute) ?? attributes.at(0);
  if (attribute === undefined) {
    return (
      <main>
        <Empty
          title={text({ en: 'No suggestion is waiting', ja: '未確認の候補はありません' })}
          advice={text({
            en: 'Train a model and predict the targets, or drop a result file. Their suggestions then come here one at a time, the most doubtful first.',
            ja: 'モデルを学習して対象ページを予測するか、結果ファイルをドロップしてください。その候補が、確信度の低い順に 1 件ずつここに表示されます。',
          })}
        >
          <button className="button" onClick={relist}>
            {text({ en: 'Look again', ja: 'もう一度探す' })}
          </button>
        </Empty>
      </main>
    );
  }

  const left = (name: string): number =>
    Math.max(doubts.get(name)!.count - (decided.counts.get(name) ?? 0), 0);
  const label = text({ en: 'Undecided suggestions by attribute', ja: '属性ごとの未確認の候補' });
  return (
    <div className={shared.panes}>
      <nav aria-label={label}>
        <LongList
          label={label}
          items={attributes}
          rowHeight={ROW_HEIGHT}
          current={attributes.indexOf(attribute)}
        >
          {(name) => (
            <a
              className={`${shared.row} ${styles.attribute}`}
              href={href({ category: category.name, view: 'rapid', params: { attribute: name } })}
              aria-current={name === attribute}
            >
              <strong lang="ja">{attributeLabel(category, name)}</strong>
              <small>{formatCount(left(name))}</small>
            </a>
          )}
        </LongList>
      </nav>
      <Deck
        key={attribute}
        {...{ category, route, attribute, doubts, decided, relist }}
        left={left(attribute)}
        following={[...attributes.slice(attributes.indexOf(attribute) + 1), ...attributes].find(
          (name) => name !== attribute && left(name) > 0,
        )}
      />
    </div>
  );
}
