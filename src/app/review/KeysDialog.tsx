import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { Status } from '../../review/merge.ts';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { ADOPT, type Commands } from './commands.ts';
import { KeyList } from './KeyList.tsx';
import marks from './marks.module.css';
import { STATUS_NAMES } from './marks.ts';
import styles from './review.module.css';

interface Props {
  readonly commands: Commands;
  readonly onClose: () => void;
}

const GROUP_NAMES: Record<keyof Commands, Message> = {
  moving: { en: 'Moving', ja: '移動' },
  deciding: { en: 'Deciding', ja: '判定' },
  adding: { en: 'Adding', ja: '追加' },
  edges: { en: 'Edges', ja: '範囲の調整' },
  pages: { en: 'Pages', ja: 'ページ' },
  general: { en: 'General', ja: '全般' },
};

export function KeysDialog({ commands, onClose }: Props): ReactNode {
  const text = useText();
  const listed = {
    ...commands,
    adding: { ...commands.adding, adopt: { name: ADOPT, keys: ['1–9'] } },
  };
  return (
    <Dialog title={text(commands.general.help.name)} onClose={onClose}>
      <div className={styles.legend}>
        {(Object.keys(STATUS_NAMES) as Status[]).map((status) => (
          <span key={status} className={marks.mark} data-status={status}>
            {text(STATUS_NAMES[status])}
            <span className={marks.box} />
          </span>
        ))}
      </div>
      <div className={styles.keyGroups}>
        {(Object.keys(GROUP_NAMES) as (keyof Commands)[]).map((group) => (
          <section key={group}>
            <h3>{text(GROUP_NAMES[group])}</h3>
            <KeyList commands={Object.values(listed[group])} />
          </section>
        ))}
      </div>
    </Dialog>
  );
}
