import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import styles from './files.module.css';
import { droppedFiles } from './given-files.ts';
import { useImport } from './run-import.ts';
import { StoppedDialog } from './StoppedDialog.tsx';
import { takeFiles } from './take-files.ts';

const PreviewDialog = lazy(async () => ({
  default: (await import('./PreviewDialog.tsx')).PreviewDialog,
}));

/** Makes the whole window take dropped files, and shows what an import asks. */
export function DropTarget(): ReactNode {
  const text = useText();
  const { question, stopped } = useImport();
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

  return (
    <>
      {depth > 0 && (
        <div className={styles.veil}>
          {text({ en: 'Drop to import', ja: 'ドロップして読み込む' })}
        </div>
      )}
      <Suspense>{question && <PreviewDialog {...question} />}</Suspense>
      {stopped && <StoppedDialog {...stopped} />}
    </>
  );
}
