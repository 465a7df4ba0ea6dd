import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { CommandButton } from './CommandButton.tsx';
import type { Commands } from './commands.ts';
import { save, useHistory } from './history.ts';
import styles from './review.module.css';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly commands: Commands;
  readonly actions: ReactNode;
}

const SAVE_STATES = {
  saved: { en: 'Saved', ja: '保存済み' },
  saving: { en: 'Saving…', ja: '保存中…' },
  failed: { en: 'Not saved', ja: '未保存' },
};

export function Toolbar({ review, commands, actions }: Props): ReactNode {
  const text = useText();
  const { unsaved, failure, overtaken } = useHistory();
  const saveState = failure ? 'failed' : unsaved.length > 0 ? 'saving' : 'saved';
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
        <span
          className={styles.saveState}
          data-state={saveState}
          role="status"
          aria-label={text({ en: 'Changes', ja: '変更の保存' })}
        >
          {text(SAVE_STATES[saveState])}
        </span>
        <strong className={styles.title} lang="ja">
          {page.title}
        </strong>
        {actions}
      </div>
      {failure && (
        <p className={`notice danger ${styles.banner}`} role="alert">
          {text({
            en: `Your latest changes are not saved, and downloads leave them out. Keep this tab open, free some disk space and try again. (${failure.en})`,
            ja: `最新の変更は保存されておらず、ダウンロードにも含まれません。このタブを開いたまま、ディスクの空きを増やして再試行してください。（${failure.ja}）`,
          })}
          <button className="button small" onClick={() => void save()}>
            {text({ en: 'Try again', ja: '再試行' })}
          </button>
        </p>
      )}
      {overtaken && (
        <p className={`notice warning ${styles.banner}`} role="alert">
          {text({
            en: 'Another tab has changed that span, so it stays as that tab left it.',
            ja: 'そのスパンは別のタブで変更されたため、そちらの内容を残しました。',
          })}
        </p>
      )}
    </header>
  );
}
