import type { ReactNode } from 'react';
import styles from './ui.module.css';

interface Props {
  /** The name of the radio group. */
  readonly group: string;
  readonly title: string;
  readonly detail?: string;
  readonly badge?: string;
  readonly checked: boolean;
  readonly onChoose: () => void;
  /** Further fields, shown once it is chosen. */
  readonly children?: ReactNode;
}

function reveal(fields: HTMLElement | null): void {
  // A dialog is laid out only once it has opened.
  requestAnimationFrame(() => fields?.scrollIntoView({ block: 'nearest' }));
}

/** A radio button with room to explain itself. */
export function Choice(props: Props): ReactNode {
  const { group, title, detail, badge, checked, onChoose, children } = props;
  return (
    <div className={styles.choice}>
      <label>
        <input type="radio" name={group} checked={checked} onChange={onChoose} />
        <span>
          <strong>{title}</strong>
          <span className="muted">{detail}</span>
        </span>
        {badge && <span className="badge">{badge}</span>}
      </label>
      {checked && children && (
        <div ref={reveal} className={styles.choiceFields}>
          {children}
        </div>
      )}
    </div>
  );
}
