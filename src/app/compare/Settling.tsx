import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import type { Page } from '../../corpus/page.ts';
import type { Message } from '../../corpus/problem.ts';
import { spanKey } from '../../corpus/span.ts';
import { spanOf, type Pair } from '../../extract/errors.ts';
import type { Category } from '../../jobs/store.ts';
import { choiceOf, rulingFor, type Choice } from '../../review/agreement.ts';
import { focusOf, type Reviewed } from '../../review/edit.ts';
import { isPeoples } from '../../review/merge.ts';
import { settle, verdictsOf } from '../../review/settle.ts';
import { openCommand, stepCommands, touches, useListHistory } from '../deciding/commands.ts';
import shared from '../deciding/deciding.module.css';
import { ListToolbar } from '../deciding/ListToolbar.tsx';
import { useText } from '../i18n/index.ts';
import { CommandButton } from '../review/CommandButton.tsx';
import type { Command } from '../review/commands.ts';
import { perform } from '../review/history.ts';
import { navigate, type Route } from '../route.ts';
import styles from './compare.module.css';
import { ComparedArticle } from './ComparedArticle.tsx';
import { Differences } from './Differences.tsx';
import type { Sides } from './sets.ts';

export interface PageProps {
  readonly category: Category;
  readonly route: Route;
  readonly pageId: string;
  readonly sides: Sides;
  /** The key of a span whose difference is selected first. */
  readonly linkedSpan: string | undefined;
  /** The neighbours in the list, if they have differences. */
  readonly nextPage: string | undefined;
  readonly previousPage: string | undefined;
  readonly isListed: (pageId: string) => boolean;
  readonly onUnsettled: (count: number) => void;
}

interface Props extends PageProps {
  readonly page: Page;
  readonly reviewed: Reviewed;
  readonly pairs: readonly Pair[];
}

/** One page under both sets. What is settled becomes the reviewer's own decision on that page. */
export function Settling(props: Props): ReactNode {
  const { category, route, pageId, sides, page, reviewed, pairs, nextPage, previousPage } = props;
  const text = useText();
  const differences = useMemo(() => pairs.filter(({ kind }) => kind !== 'match'), [pairs]);
  const isKept = useMemo(() => verdictsOf(reviewed.decisions), [reviewed]);
  const unsettled = differences.filter((pair) => !choiceOf(pair, isKept));
  const withSpan = (key: string | undefined): number =>
    differences.findIndex(({ answer, predicted }) =>
      [answer, predicted].some((span) => span && spanKey(span) === key),
    );
  const [at, setAt] = useState(() => {
    const linked = withSpan(props.linkedSpan);
    return linked >= 0 ? linked : Math.max(differences.indexOf(unsettled[0]), 0);
  });
  const current = differences.at(at);
  const report = useEffectEvent((count: number) => props.onUnsettled(count));
  useEffect(() => report(unsettled.length), [unsettled.length]);

  const standing = new Set(reviewed.marks.filter(isPeoples).map(({ key }) => key));
  const agreed = pairs.filter(
    ({ kind, answer }) =>
      kind === 'match' && isKept(answer) === undefined && !standing.has(spanKey(answer)),
  );
  const goTo = (id: string | undefined): (() => void) | undefined =>
    id === undefined ? undefined : () => navigate({ ...route, pageId: id });
  const next = at + 1 < differences.length ? () => setAt(at + 1) : goTo(nextPage);
  const rule = (among: readonly Pair[], choice: Choice): void =>
    perform({ category: category.name, pageId }, settle(reviewed, rulingFor(among, choice)));
  const one = (
    name: Message,
    key: string,
    choice: Choice,
    enabled = Boolean(current),
  ): Command => ({
    name,
    keys: [key],
    enabled,
    run() {
      rule([current!], choice);
      // Agreed spans that are not yet the reviewer's own would be left behind unnoticed.
      if (at + 1 < differences.length || agreed.length === 0) next?.();
    },
  });
  const many = (name: Message, key: string, choice: Choice, among: readonly Pair[]): Command => ({
    name,
    keys: [key],
    enabled: among.length > 0,
    run: () => rule(among, choice),
  });
  const history = useListHistory(route, (step) => {
    if (step.pageId !== pageId) {
      if (step.edit.length === 0 || !props.isListed(step.pageId)) return false;
      const params = { ...route.params, span: focusOf(step.edit) };
      navigate({ ...route, pageId: step.pageId, params });
      return true;
    }
    const isChanged = ({ answer, predicted }: Pair): boolean => touches(step, answer, predicted);
    if (differences.some(isChanged)) setAt(differences.findIndex(isChanged));
    return pairs.some(isChanged);
  });
  const commands = {
    takeA: one({ en: 'Take A', ja: 'A を採る' }, 'A', 'a'),
    takeB: one({ en: 'Take B', ja: 'B を採る' }, 'B', 'b'),
    both: one({ en: 'Both', ja: '両方' }, 'E', 'both', current?.kind === 'attribute'),
    neither: one({ en: 'Neither', ja: 'どちらも却下' }, 'R', 'neither'),
    restA: many({ en: 'A for the rest', ja: '残りは A' }, 'Shift+A', 'a', unsettled),
    restB: many({ en: 'B for the rest', ja: '残りは B' }, 'Shift+B', 'b', unsettled),
    agreed: many(
      { en: 'Accept the agreed spans', ja: '一致したスパンを採用' },
      'M',
      'both',
      agreed,
    ),
    ...stepCommands(
      {
        next: { en: 'Next difference', ja: '次の相違' },
        previous: { en: 'Previous difference', ja: '前の相違' },
      },
      { next, previous: at > 0 ? () => setAt(at - 1) : goTo(previousPage) },
    ),
    open: openCommand(route, current && { pageId, span: spanOf(current) }),
    ...history,
  };

  return (
    <main className={styles.page}>
      <div className={shared.column}>
        <ListToolbar commands={commands}>
          <h2 lang="ja">{page.title}</h2>
          <CommandButton command={commands.previous} icon="up" />
          <CommandButton command={commands.next} icon="down" />
        </ListToolbar>
        <ComparedArticle
          {...{ category, page, pairs, isKept }}
          signs={['A', 'B']}
          focus={current && spanOf(current)}
          onFocus={(span) => {
            const clicked = withSpan(spanKey(span));
            if (clicked >= 0) setAt(clicked);
          }}
        />
        <div className={`${shared.actions} ${styles.controls}`}>
          <CommandButton command={commands.takeA} primary />
          <CommandButton command={commands.takeB} primary />
          <CommandButton command={commands.both} />
          <CommandButton command={commands.neither} />
          <CommandButton command={commands.open} />
        </div>
      </div>
      <aside className={styles.side} aria-label={text({ en: 'Differences', ja: '相違' })}>
        <Differences {...{ category, page, sides, differences, isKept, at }} onChoose={setAt} />
        <div className={`${shared.actions} ${styles.controls}`}>
          <CommandButton command={commands.restA} />
          <CommandButton command={commands.restB} />
          {agreed.length > 0 && <CommandButton command={commands.agreed} />}
        </div>
      </aside>
    </main>
  );
}
