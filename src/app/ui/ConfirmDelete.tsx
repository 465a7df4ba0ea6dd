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

/** The button that keeps comes first, and so has the focus. */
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
      footer={
        <>
          <button className="button" onClick={onClose}>
            {text({ en: 'Keep it', ja: '削除しない' })}
          </button>
          <button className="button danger" onClick={confirm}>
            {text({ en: 'Delete', ja: '削除' })}
          </button>
        </>
      }
    >
      {children}
    </Dialog>
  );
}
