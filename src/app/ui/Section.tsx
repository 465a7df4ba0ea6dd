import type { ReactNode } from 'react';
import styles from './ui.module.css';

interface Props {
  readonly title: string;
  readonly intro?: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** A titled card in a view. */
export function Section({ title, intro, actions, children }: Props): ReactNode {
  return (
    <section className={styles.section} aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {intro && <p className="muted">{intro}</p>}
        </div>
        {actions && <div className={styles.row}>{actions}</div>}
      </header>
      {children}
    </section>
  );
}
