import { useEffect, useId, useRef, type ReactNode } from 'react';
import styles from './ui.module.css';

interface Props {
  readonly title: string;
  readonly children: ReactNode;
  /** The buttons, with the main one last. */
  readonly footer: ReactNode;
  readonly onClose: () => void;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, children, footer, onClose }: Props): ReactNode {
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
      <footer>{footer}</footer>
    </dialog>
  );
}
