import { useEffect, useId, useRef, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';
import styles from './ui.module.css';

interface Props {
  readonly title: string;
  readonly children: ReactNode;
  /** Names the button that closes it. It comes first, so that no other has the focus. */
  readonly dismiss?: Message;
  /** Whether closing is the step to take. */
  readonly isDismissPrimary?: boolean;
  /** The other buttons, with the main one last. */
  readonly actions?: ReactNode;
  /** Stands before the buttons. */
  readonly aside?: ReactNode;
  readonly onClose: () => void;
}

export const CANCEL = { en: 'Cancel', ja: 'キャンセル' };
const CLOSE = { en: 'Close', ja: '閉じる' };

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: Props): ReactNode {
  const { title, children, dismiss = CLOSE, isDismissPrimary, actions, aside, onClose } = props;
  const text = useText();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      // The page behind has shortcuts of its own.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2 id={titleId}>{title}</h2>
      <div className={styles.dialogBody}>{children}</div>
      <footer>
        {aside}
        <button className={isDismissPrimary ? 'button primary' : 'button'} onClick={onClose}>
          {text(dismiss)}
        </button>
        {actions}
      </footer>
    </dialog>
  );
}
