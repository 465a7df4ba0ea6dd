import type { ReactNode } from 'react';
import type { Status } from '../../review/merge.ts';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import type { Commands } from './commands.ts';
import marks from './marks.module.css';
import { STATUS_NAMES } from './marks.ts';
import styles from './review.module.css';

interface Props {
  readonly commands: Commands;
  readonly onClose: () => void;
}

export function KeysDialog({ commands, onClose }: Props): ReactNode {
  const text = useText();
  return (
    <Dialog
      title={text(commands.help.name)}
      onClose={onClose}
      footer={
        <button className="button" onClick={onClose}>
          {text({ en: 'Close', ja: '閉じる' })}
        </button>
      }
    >
      <div className={styles.legend}>
        {(Object.keys(STATUS_NAMES) as Status[]).map((status) => (
          <span key={status} className={marks.mark} data-status={status}>
            {text(STATUS_NAMES[status])}
            <span className={marks.box} />
          </span>
        ))}
      </div>
      <dl className={styles.keys}>
        {Object.values(commands).map(({ name, keys }) => (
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
    </Dialog>
  );
}
