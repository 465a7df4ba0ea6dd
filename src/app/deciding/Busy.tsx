import type { ReactNode } from 'react';
import type { TaskState } from '../jobs/use-task.ts';
import { Failure } from '../ui/Failure.tsx';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import { useText } from '../i18n/index.ts';
import styles from './deciding.module.css';

/** Stands in for what a task has not given yet. */
export function Busy({ task }: { readonly task: TaskState<unknown> }): ReactNode {
  const text = useText();
  if (task.failure) return <Failure cause={task.failure} />;
  return (
    <div className={styles.busy}>
      <p className="muted">{text(task.progress?.stage ?? { en: 'Reading…', ja: '読み込み中…' })}</p>
      <ProgressBar progress={task.progress} />
    </div>
  );
}
