import type { ReactNode } from 'react';
import styles from './ui.module.css';

interface Props {
  readonly figures: readonly (readonly [label: string, value: string])[];
}

/** A row of headline numbers. */
export function Figures({ figures }: Props): ReactNode {
  return (
    <div className={styles.figures}>
      {figures.map(([label, value]) => (
        <div key={label} role="group" aria-label={label}>
          <dl>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </dl>
        </div>
      ))}
    </div>
  );
}
