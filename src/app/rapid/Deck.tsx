import { useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { spanKey } from '../../corpus/span.ts';
import { attributeLabel } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import type { Doubt, Doubts } from '../../review/doubts.ts';
import { settle } from '../../review/settle.ts';
import { openCommand, stepCommands, touches, useListHistory } from '../deciding/commands.ts';
import shared from '../deciding/deciding.module.css';
import { ListToolbar } from '../deciding/ListToolbar.tsx';
import { usePagesAtHand } from '../deciding/use-pages.ts';
import { useText } from '../i18n/index.ts';
import { CommandButton } from '../review/CommandButton.tsx';
import type { Command } from '../review/commands.ts';
import { perform } from '../review/history.ts';
import { navigate, redirect, type Route } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { Failure } from '../ui/Failure.tsx';
import { formatCount } from '../ui/format.ts';
import { Card, Glance } from './Card.tsx';
import styles from './rapid.module.css';
import type { Decided } from './tally.ts';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly attribute: string;
  readonly doubts: ReadonlyMap<string, Doubts>;
  readonly decided: Decided;
  /** The attribute's undecided suggestions, listed or not. */
  readonly left: number;
  /** The next attribute that has some. */
  readonly following: string | undefined;
  readonly relist: () => void;
}

/** A burst of keys stays within the pages that are open already. */
const READ_AHEAD = 12;
const SHOWN_AHEAD = 3;

export function Deck(props: Props): ReactNode {
  const { category, route, attribute, doubts, decided, left, following, relist } = props;
  const text = useText();
  const deck = doubts.get(attribute)!.first;
  const isLinked = (doubt: Doubt): boolean =>
    doubt.pageId === route.pageId && spanKey(doubt) === route.params?.span;
  const openFrom = (from: number): number => {
    const found = deck.findIndex((doubt, nth) => nth >= from && !decided.statusOf(doubt));
    return found < 0 ? deck.length : found;
  };
  const [at, setAt] = useState(() => {
    const linked = deck.findIndex(isLinked);
    return linked < 0 ? openFrom(0) : linked;
  });

  const current = deck.at(at);
  const previous = at > 0 ? deck[at - 1] : undefined;
  const near = [...deck.slice(at, at + READ_AHEAD), ...deck.slice(Math.max(at - 2, 0), at)];
  const { pageOf, reviewed, failure } = usePagesAtHand(
    category,
    near.map(({ pageId }) => pageId),
  );

  const decide = (side: 'keep' | 'drop'): Pick<Command, 'enabled' | 'run'> => ({
    enabled: Boolean(current && reviewed),
    run() {
      const address = { category: category.name, pageId: current!.pageId };
      perform(address, settle(reviewed!, { [side]: [current] }));
      setAt(openFrom(at + 1));
    },
  });
  const history = useListHistory(route, (step) => {
    for (const [name, { first }] of doubts) {
      const nth = first.findIndex((doubt) => doubt.pageId === step.pageId && touches(step, doubt));
      if (nth < 0) continue;
      const params = { attribute: name, span: spanKey(first[nth]) };
      if (name === attribute) setAt(nth);
      else redirect({ ...route, pageId: step.pageId, params });
      return true;
    }
    return false;
  });
  const goOn = (): void =>
    navigate({ category: category.name, view: 'rapid', params: { attribute: following! } });
  const commands = {
    accept: { name: { en: 'Accept', ja: '採用' }, keys: ['A'], ...decide('keep') },
    reject: {
      name: { en: 'Reject', ja: '却下' },
      keys: ['R', 'Delete', 'Backspace'],
      ...decide('drop'),
    },
    ...stepCommands(
      { next: { en: 'Skip', ja: 'スキップ' }, previous: { en: 'Back', ja: '前へ' } },
      {
        next: current ? () => setAt(at + 1) : following !== undefined && goOn,
        previous: previous && (() => setAt(at - 1)),
      },
    ),
    open: openCommand(
      { ...route, params: { attribute } },
      current && { pageId: current.pageId, span: current },
    ),
    ...history,
  };

  const shown = (doubt: Doubt): Parameters<typeof Card>[0] => ({
    category,
    doubt,
    page: pageOf(doubt.pageId),
    status: decided.statusOf(doubt),
  });
  return (
    <main className={shared.column}>
      <ListToolbar commands={commands}>
        <h1 lang="ja">{attributeLabel(category, attribute)}</h1>
        <span className="muted">
          {text({
            en: `${formatCount(left)} undecided, the least confident first`,
            ja: `未確認 ${formatCount(left)} 件（確信度の低い順）`,
          })}
        </span>
      </ListToolbar>
      <div className={styles.deck}>
        <section aria-label={text({ en: 'Previous suggestion', ja: '前の候補' })}>
          {previous && <Glance {...shown(previous)} />}
        </section>
        <section
          className={styles.card}
          aria-label={text({ en: 'Suggestion', ja: '候補' })}
          aria-busy={Boolean(current && !reviewed && !failure)}
        >
          {current ? (
            <>
              <Card {...shown(current)} />
              <Failure cause={failure} />
              <div className={shared.actions}>
                <CommandButton command={commands.accept} primary />
                <CommandButton command={commands.reject} />
                <CommandButton command={commands.next} />
                <CommandButton command={commands.previous} />
                <CommandButton command={commands.open} />
              </div>
            </>
          ) : (
            <End left={left} relist={relist}>
              {following !== undefined && (
                <CommandButton
                  command={{ ...commands.next, name: goOnTo(attributeLabel(category, following)) }}
                  primary
                />
              )}
            </End>
          )}
        </section>
        <section aria-label={text({ en: 'Next suggestions', ja: '次の候補' })}>
          {deck.slice(at + 1, at + 1 + SHOWN_AHEAD).map((doubt, nth) => (
            <Glance key={nth} {...shown(doubt)} />
          ))}
        </section>
      </div>
    </main>
  );
}

function goOnTo(attribute: string): Message {
  return { en: `Go on to ${attribute}`, ja: `「${attribute}」へ進む` };
}

function End(props: Pick<Props, 'left' | 'relist'> & { readonly children: ReactNode }): ReactNode {
  const { left, relist, children } = props;
  const text = useText();
  return (
    <Empty
      title={text({ en: 'That was the last one', ja: 'これで最後です' })}
      advice={text(
        left > 0
          ? {
              en: `Skipped, or beyond this list: ${formatCount(left)}.`,
              ja: `スキップした候補や、この一覧に入りきらなかった候補が ${formatCount(left)} 件あります。`,
            }
          : {
              en: 'Every suggestion of this attribute is decided. Values that the model missed are added in the pages.',
              ja: 'この属性の候補はすべて確認しました。モデルが見落とした値は、各ページで追加できます。',
            },
      )}
    >
      <button className="button" onClick={relist}>
        {text({ en: 'List what is left', ja: '残りを集め直す' })}
      </button>
      {children}
    </Empty>
  );
}
