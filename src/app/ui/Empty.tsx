import type { ReactNode } from 'react';
import styles from './ui.module.css';

interface Props {
  readonly title: string;
  /** What to do next. */
  readonly advice: string;
  readonly children?: ReactNode;
}

export function Empty({ title, advice, children }: Props): ReactNode {
  return (
    <div className={styles.empty}>
      <h3>{title}</h3>
      <p className="muted">{advice}</p>
      {children && <div className={styles.row}>{children}</div>}
    </div>
  );
}
