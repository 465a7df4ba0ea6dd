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
  /** A last line, across the whole width. */
  readonly summary?: ReactNode;
}

/** A radio button with room to explain itself. */
export function Choice(props: Props): ReactNode {
  const { group, title, detail, badge, checked, onChoose, summary } = props;
  return (
    <div className={styles.choice}>
      <label>
        <input type="radio" name={group} checked={checked} onChange={onChoose} />
        <strong>{title}</strong>
        {badge && <span className="badge">{badge}</span>}
        <span className="muted">{detail}</span>
        {summary}
      </label>
    </div>
  );
}
