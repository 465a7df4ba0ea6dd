import { useState, type ReactNode } from 'react';
import type { Problem } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';
import { formatCount } from '../ui/format.ts';
import styles from './files.module.css';

const SHOWN_AT_A_TIME = 100;

/** Each problem with its file, line and cause. */
export function ProblemList({ problems }: { readonly problems: readonly Problem[] }): ReactNode {
  const text = useText();
  const [shown, setShown] = useState(SHOWN_AT_A_TIME);
  const hidden = formatCount(problems.length - shown);
  return (
    <ul className={styles.problems}>
      {problems.slice(0, shown).map(({ file, line, cause }, nth) => (
        <li key={nth}>
          <code>
            {file}
            {line !== undefined && text({ en: `, line ${line}`, ja: `（${line} 行目）` })}
          </code>
          {text(cause)}
        </li>
      ))}
      {problems.length > shown && (
        <li>
          <button className="button small" onClick={() => setShown(shown + SHOWN_AT_A_TIME)}>
            {text({ en: `Show more (${hidden} left)`, ja: `さらに表示（残り ${hidden} 件）` })}
          </button>
        </li>
      )}
    </ul>
  );
}
