import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { Dialog } from './Dialog.tsx';

interface Props {
  readonly title: string;
  /** What goes, and what stays. */
  readonly children: ReactNode;
  readonly onDelete: () => void;
  readonly onClose: () => void;
}

export function ConfirmDelete({ title, children, onDelete, onClose }: Props): ReactNode {
  const text = useText();
  const confirm = (): void => {
    onClose();
    onDelete();
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      dismiss={{ en: 'Keep it', ja: '削除しない' }}
      actions={
        <button className="button danger" onClick={confirm}>
          {text({ en: 'Delete', ja: '削除' })}
        </button>
      }
    >
      {children}
    </Dialog>
  );
}
