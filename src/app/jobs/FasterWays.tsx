import { useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './FasterWays.module.css';

/** For a job longer than this, the app offers a faster model and the terminal. */
export const LONG_SECONDS = 3600;
export const FASTER_WAYS = { en: 'Faster ways', ja: 'もっと速い方法' };

interface Props {
  readonly commands: readonly string[];
}

export function TerminalCommands({ commands }: Props): ReactNode {
  const text = useText();
  const lines = commands.join('\n');
  const [copied, setCopied] = useState('');
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(lines).then(() => setCopied(lines));
  return (
    <>
      <p>
        {text({
          en: 'The terminal is several times as fast as WASM, and shares model files with this app. Put in your own paths. It reads your files, not the corrections made here.',
          ja: 'ターミナルは WASM の数倍速く、モデルファイルはこのアプリと共通です。パスは書き換えてください。読み込むのはファイルだけで、ここでの修正は含まれません。',
        })}
      </p>
      <div className={styles.commands}>
        <code>{lines}</code>
        <button type="button" className="button small" onClick={() => void copy()}>
          {text(
            copied === lines ? { en: 'Copied', ja: 'コピー済み' } : { en: 'Copy', ja: 'コピー' },
          )}
        </button>
      </div>
    </>
  );
}

/** For a job that is already running. */
export function FasterWaysDialog({ commands, onClose }: Props & { onClose(): void }): ReactNode {
  const text = useText();
  return (
    <Dialog title={text(FASTER_WAYS)} onClose={onClose} isDismissPrimary>
      <p>
        {text({
          en: 'This has over an hour to go. For a faster model, cancel it and press Train, which shows what each choice takes. Quick is the fastest. What is done so far is kept.',
          ja: '残り 1 時間以上かかります。速いモデルに替えるには、中止して「学習」を押してください。選択肢ごとの所要時間が表示されます（最速は「クイック」）。ここまでの結果は残ります。',
        })}
      </p>
      <TerminalCommands commands={commands} />
    </Dialog>
  );
}
