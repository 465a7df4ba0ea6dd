import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import type { Command } from './commands.ts';
import styles from './review.module.css';

interface Props {
  readonly commands: readonly Pick<Command, 'name' | 'keys'>[];
}

export function KeyList({ commands }: Props): ReactNode {
  const text = useText();
  return (
    <dl className={styles.keys}>
      {commands.map(({ name, keys }) => (
        <div key={name.en}>
          <dt>{text(name)}</dt>
          <dd>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
