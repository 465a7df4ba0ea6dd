import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { useImport, type Stopped } from './run-import.ts';

const close = (): void => useImport.setState({ stopped: undefined });

export function StoppedDialog({ cause, resume }: Stopped): ReactNode {
  const text = useText();
  const goOn = (): void => {
    close();
    resume();
  };
  return (
    <Dialog
      title={text({ en: 'The import stopped', ja: '読み込みを中断しました' })}
      onClose={close}
      actions={
        <button className="button primary" onClick={goOn}>
          {text({ en: 'Resume', ja: '再開' })}
        </button>
      }
    >
      <Failure cause={cause} />
      <p>
        {text({
          en: 'The pages imported so far are kept. Resume now, or drop the same files later: nothing is added twice.',
          ja: 'ここまでに読み込んだページは保存されています。今すぐ再開するか、後で同じファイルをドロップしてください。重複して追加されることはありません。',
        })}
      </p>
    </Dialog>
  );
}
