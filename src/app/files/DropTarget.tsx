import { useEffect, useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import styles from './files.module.css';
import { droppedFiles } from './given-files.ts';
import { takeFiles } from './take-files.ts';

/** Makes the whole window take dropped files. */
export function DropTarget(): ReactNode {
  const text = useText();
  // The pointer enters one element before it leaves the last, so only a count says when it is gone.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      handle?: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragenter', () => setDepth((depth) => depth + 1));
    on('dragleave', () => setDepth((depth) => Math.max(0, depth - 1)));
    on('dragover');
    on('drop', (transfer) => {
      setDepth(0);
      void takeFiles(droppedFiles(transfer));
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className={styles.veil}>{text({ en: 'Drop to import', ja: 'ドロップして読み込む' })}</div>
  );
}
