import { useEffect, useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { Empty } from '../ui/Empty.tsx';
import { Article } from './Article.tsx';
import { useCommands } from './commands.ts';
import { Inspector } from './Inspector.tsx';
import { useKeys } from './keys.ts';
import { KeysDialog } from './KeysDialog.tsx';
import { closePage, samePage, useOpenPage, watchPage } from './open-page.ts';
import type { OpenPage, PageAddress } from './open-page.ts';
import styles from './review.module.css';
import { Toolbar } from './Toolbar.tsx';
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
  const leaving = !samePage(open, { category, pageId });
  return <Panes key={key} open={open} leaving={leaving} actions={actions} />;
}

interface PanesProps {
  readonly open: OpenPage;
  /** Another page is about to replace this one, so it takes no more edits. */
  readonly leaving: boolean;
  readonly actions: ReactNode;
}

function Panes({ open, leaving, actions }: PanesProps): ReactNode {
  const review = useReview(open);
  const [keysShown, setKeysShown] = useState(false);
  const commands = useCommands(review, () => setKeysShown(true));
  useKeys(leaving ? [commands.undo, commands.redo] : Object.values(commands));

  return (
    <div className={styles.review} aria-busy={leaving}>
      <div className={styles.reading}>
        <Toolbar review={review} commands={commands} actions={actions} />
        <Article review={review} />
        <Inspector review={review} commands={commands} />
      </div>
      <Values review={review} />
      {keysShown && <KeysDialog commands={commands} onClose={() => setKeysShown(false)} />}
    </div>
  );
}
