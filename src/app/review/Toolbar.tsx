import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';
import { CommandButton } from './CommandButton.tsx';
import type { Commands } from './commands.ts';
import styles from './review.module.css';
import { SaveAlerts, SaveState } from './SaveState.tsx';
import type { Finishing } from './use-finishing.ts';
import type { Review } from './use-review.ts';
import type { TextView } from './view.ts';

interface Props {
  readonly review: Review;
  readonly commands: Commands;
  readonly finishing: Finishing;
  readonly actions: ReactNode;
}

const VIEW_NAMES: Record<TextView, Message> = {
  article: { en: 'Article', ja: '記事' },
  lines: { en: 'Lines', ja: '行' },
  tokens: { en: 'Tokens', ja: 'トークン' },
};
const NO_HTML = {
  en: 'Add this page’s HTML to see it as an article.',
  ja: 'このページの HTML を追加すると、記事として表示できます。',
};

export function Toolbar({ review, commands, finishing, actions }: Props): ReactNode {
  const text = useText();
  const { page, textView, showText } = review;
  const { undo, redo, help } = commands.general;

  return (
    <header>
      <div className={styles.toolbar}>
        <div className={styles.switch} role="group" aria-label={text({ en: 'View', ja: '表示' })}>
          {(Object.keys(VIEW_NAMES) as TextView[]).map((view) => {
            const isMissing = view === 'article' && !page.layout;
            return (
              <button
                key={view}
                aria-pressed={view === textView}
                disabled={isMissing}
                title={isMissing ? text(NO_HTML) : undefined}
                onClick={() => view !== textView && showText(view)}
              >
                {text(VIEW_NAMES[view])}
              </button>
            );
          })}
        </div>
        <div className={styles.cluster}>
          <CommandButton command={undo} icon="undo" />
          <CommandButton command={redo} icon="redo" />
          <CommandButton command={commands.adding.find} icon="find" />
          <CommandButton command={help} icon="keys" />
        </div>
        <SaveState />
        <strong className={styles.title} lang="ja">
          {page.title}
        </strong>
        {actions}
      </div>
      <SaveAlerts />
      {finishing.note && (
        <p className={`notice ${styles.banner}`} role="status">
          {text(finishing.note)}
        </p>
      )}
    </header>
  );
}
