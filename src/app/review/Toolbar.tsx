import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { CommandButton } from './CommandButton.tsx';
import type { Commands } from './commands.ts';
import styles from './review.module.css';
import { SaveAlerts, SaveState } from './SaveState.tsx';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly commands: Commands;
  readonly actions: ReactNode;
}

export function Toolbar({ review, commands, actions }: Props): ReactNode {
  const text = useText();
  const { page, plainLines, showLines } = review;

  return (
    <header>
      <div className={styles.toolbar}>
        <div className={styles.switch} role="group" aria-label={text({ en: 'View', ja: '表示' })}>
          <button
            aria-pressed={!plainLines}
            disabled={!page.layout}
            title={
              page.layout
                ? undefined
                : text({
                    en: 'Add this page’s HTML to see it as an article.',
                    ja: 'このページの HTML を追加すると、記事として表示できます。',
                  })
            }
            onClick={() => showLines(false)}
          >
            {text({ en: 'Article', ja: '記事' })}
          </button>
          <button aria-pressed={plainLines} onClick={() => page.layout && showLines(true)}>
            {text({ en: 'Lines', ja: '行' })}
          </button>
        </div>
        <div className={styles.cluster}>
          <CommandButton command={commands.undo} icon="undo" />
          <CommandButton command={commands.redo} icon="redo" />
          <CommandButton command={commands.help} icon="keys" />
        </div>
        <SaveState />
        <strong className={styles.title} lang="ja">
          {page.title}
        </strong>
        {actions}
      </div>
      <SaveAlerts />
    </header>
  );
}
