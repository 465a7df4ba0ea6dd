import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import type { Command } from './commands.ts';
import { Icon, type IconName } from './Icon.tsx';
import styles from './review.module.css';

interface Props {
  readonly command: Command;
  /** Shown in place of the name and the key, which move to the tooltip. */
  readonly icon?: IconName;
  readonly primary?: boolean;
  readonly quiet?: boolean;
}

export function CommandButton({ command, icon, primary, quiet }: Props): ReactNode {
  const name = useText()(command.name);
  return (
    <button
      className={`button small ${icon ? `quiet ${styles.iconButton}` : primary ? 'primary' : quiet ? 'quiet' : ''}`}
      aria-label={icon && name}
      title={`${name} (${command.keys[0]})`}
      disabled={!command.enabled}
      onClick={command.run}
    >
      {icon ? <Icon name={icon} /> : name}
      {!icon && (
        <kbd className={styles.hint} aria-hidden>
          {command.keys[0]}
        </kbd>
      )}
    </button>
  );
}
