import { useEffect, useRef, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { useRoute } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { Article } from './Article.tsx';
import {
  addingCommands,
  adoptingCommands,
  decidingCommands,
  edgeCommands,
  movingCommands,
  type Command,
  type Commands,
} from './commands.ts';
import { DoubtfulList } from './DoubtfulList.tsx';
import { Finder } from './Finder.tsx';
import { useHistoryCommands } from './history-commands.ts';
import { Inspector } from './Inspector.tsx';
import { useKeys } from './keys.ts';
import { KeysDialog } from './KeysDialog.tsx';
import type { TextPane } from './MarkedText.tsx';
import { OccurrencesDialog } from './OccurrencesDialog.tsx';
import { closePage, samePage, useOpenPage, watchPage } from './open-page.ts';
import type { OpenPage, PageAddress } from './open-page.ts';
import { pageCommands, viewCommands } from './page-commands.ts';
import styles from './review.module.css';
import { Toolbar } from './Toolbar.tsx';
import { useDoubtful } from './use-doubtful.ts';
import { useFinishing } from './use-finishing.ts';
import { useReview } from './use-review.ts';
import { Values } from './Values.tsx';

interface Props extends PageAddress {
  /** Further buttons for the toolbar. */
  readonly actions?: ReactNode;
}

/** A page to read and correct: the article, beside its attributes and their values. */
export function PageReview({ category, pageId, actions }: Props): ReactNode {
  const text = useText();
  const { open, failure } = useOpenPage();
  useEffect(() => watchPage({ category, pageId }), [category, pageId]);
  useEffect(() => closePage, []);

  if (failure) {
    const title = text({ en: 'This page cannot be opened', ja: 'このページを開けません' });
    return <Empty title={title} advice={text(failure)} />;
  }
  if (!open) return <div className={styles.review} aria-busy />;
  const key = JSON.stringify([open.category, open.pageId]);
  const isReplaced = !samePage(open, { category, pageId });
  return <Panes key={key} open={open} isReplaced={isReplaced} actions={actions} />;
}

interface PanesProps {
  readonly open: OpenPage;
  /** Another page is about to replace this one, so it takes no more edits. */
  readonly isReplaced: boolean;
  readonly actions: ReactNode;
}

function Panes({ open, isReplaced, actions }: PanesProps): ReactNode {
  const pane = useRef<TextPane>(null);
  const review = useReview(open, useRoute(), pane);
  const doubtful = useDoubtful(review);
  const finishing = useFinishing(review);
  const history = useHistoryCommands();
  const commands: Commands = {
    moving: movingCommands(review),
    deciding: decidingCommands(review),
    adding: addingCommands(review, doubtful),
    edges: edgeCommands(review),
    pages: pageCommands(review, finishing),
    general: { ...history, ...viewCommands(review) },
  };
  const isLeaving = isReplaced || finishing.isLeaving;
  const all = Object.values(commands).flatMap(Object.values<Command>);
  useKeys(isLeaving ? Object.values(history) : [...all, ...adoptingCommands(review, doubtful)]);

  const { overlay, selected } = review;
  useEffect(() => {
    if (!overlay && document.activeElement === document.body) pane.current!.focus();
  }, [overlay]);
  const close = (): void => review.setOverlay(undefined);

  return (
    <div className={styles.review} aria-busy={isLeaving}>
      <div className={styles.reading}>
        <Toolbar {...{ review, commands, finishing, actions }} />
        <Article ref={pane} {...{ review, commands, doubtful }} />
        <Inspector {...{ review, commands, finishing }} />
      </div>
      <div className={styles.side}>
        <Values review={review} />
        <DoubtfulList review={review} doubtful={doubtful} commands={commands.adding} />
        {overlay === 'finder' && <Finder review={review} />}
      </div>
      {overlay === 'keys' && <KeysDialog commands={commands} onClose={close} />}
      {selected && (overlay === 'pageOccurrences' || overlay === 'categoryOccurrences') && (
        <OccurrencesDialog
          review={review}
          mark={selected}
          inCategory={overlay === 'categoryOccurrences'}
          onClose={close}
        />
      )}
    </div>
  );
}
