import { useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { CommandButton } from '../review/CommandButton.tsx';
import type { Command } from '../review/commands.ts';
import { KeyList } from '../review/KeyList.tsx';
import { useKeys } from '../review/keys.ts';
import { SaveAlerts, SaveState } from '../review/SaveState.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './deciding.module.css';

interface Props {
  /** Every key of the view, in the order of the list of keys. */
  readonly commands: Record<string, Command> & Record<'undo' | 'redo', Command>;
  readonly children: ReactNode;
}

/** Listens for a view's keys, and shows undo, the list of keys and whether all is saved. */
export function ListToolbar({ commands, children }: Props): ReactNode {
  const text = useText();
  const [keysShown, setKeysShown] = useState(false);
  const help: Command = {
    name: { en: 'Keys', ja: 'キー操作' },
    keys: ['?'],
    enabled: true,
    run: () => setKeysShown(true),
  };
  const all = [...Object.values(commands), help];
  useKeys(all);
  const close = (): void => setKeysShown(false);
  return (
    <div>
      <div className={styles.toolbar}>
        {children}
        <div className={styles.history}>
          <SaveState />
          <CommandButton command={commands.undo} icon="undo" />
          <CommandButton command={commands.redo} icon="redo" />
          <CommandButton command={help} icon="keys" />
        </div>
      </div>
      <SaveAlerts />
      {keysShown && (
        <Dialog title={text(help.name)} onClose={close}>
          <KeyList commands={all} />
        </Dialog>
      )}
    </div>
  );
}
