import type { ReactNode } from 'react';
import type { Progress } from '../../jobs/job.ts';
import { useText } from '../i18n/index.ts';
import styles from './ui.module.css';

export function ProgressBar({ progress }: { readonly progress?: Progress }): ReactNode {
  const text = useText();
  return (
    <progress
      className={styles.progress}
      aria-label={text(progress?.stage ?? { en: 'Working', ja: '処理中' })}
      {...(progress && progress.total > 0 && { value: progress.done, max: progress.total })}
    />
  );
}
