import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { useHistory } from './history-state.ts';
import { save } from './history.ts';
import styles from './review.module.css';

const SAVE_STATES = {
  saved: { en: 'Saved', ja: '保存済み' },
  saving: { en: 'Saving…', ja: '保存中…' },
  failed: { en: 'Not saved', ja: '未保存' },
};

/** Whether every decision is in the database, in a word. */
export function SaveState(): ReactNode {
  const text = useText();
  const state = useHistory(({ failure, unsaved }) =>
    failure ? 'failed' : unsaved.length > 0 ? 'saving' : 'saved',
  );
  return (
    <span
      className={styles.saveState}
      data-state={state}
      role="status"
      aria-label={text({ en: 'Changes', ja: '変更の保存' })}
    >
      {text(SAVE_STATES[state])}
    </span>
  );
}

/** Why a decision is not in the database, and what to do about it. Usually nothing. */
export function SaveAlerts(): ReactNode {
  const text = useText();
  const { failure, overtaken } = useHistory();
  return (
    <>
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
    </>
  );
}
