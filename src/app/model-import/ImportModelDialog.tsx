import { useState, type ReactNode } from 'react';
import type { Category } from '../../jobs/store.ts';
import { closeDialog, useDialogs } from '../dialogs.ts';
import type { GivenFile } from '../files/given-files.ts';
import { PickButton } from '../files/PickButton.tsx';
import { takeFiles } from '../files/take-files.ts';
import { useText } from '../i18n/index.ts';
import { startJob } from '../jobs/state.ts';
import { MirrorField } from '../models/MirrorField.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field, Fields } from '../ui/Fields.tsx';
import { CheckpointDialog } from './CheckpointDialog.tsx';
import { ClassifierDialog } from './ClassifierDialog.tsx';

/** Asks where the model is, and then what its files leave unsaid. */
export function ImportModelDialog({ category }: { readonly category: Category }): ReactNode {
  const found = useDialogs(({ foreign }) => foreign);
  if (!found) return <SourceDialog />;
  if (found.kind === 'checkpoint')
    return <CheckpointDialog category={category.name} checkpoint={found} />;
  return <ClassifierDialog key={found.name} category={category} classifier={found} />;
}

function take(files: GivenFile[]): void {
  closeDialog();
  void takeFiles(() => files);
}

function download(name: string): void {
  closeDialog();
  void startJob('files', { en: `Getting ${name}`, ja: `${name} の取得` }, async (run) =>
    useDialogs.setState({ open: 'import-model', foreign: await run('downloadClassifier', name) }),
  );
}

function SourceDialog(): ReactNode {
  const text = useText();
  const [name, setName] = useState('');
  return (
    <Dialog
      title={text({ en: 'Import a model', ja: 'モデルを読み込む' })}
      onClose={closeDialog}
      actions={
        <button
          className="button primary"
          disabled={!name.trim()}
          onClick={() => download(name.trim())}
        >
          {text({ en: 'Download', ja: 'ダウンロード' })}
        </button>
      }
    >
      <h3>{text({ en: 'From this computer', ja: 'このコンピュータから' })}</h3>
      <p className="muted">
        {text({
          en: 'A .shinra-model file, a reference checkpoint (best.model with attributes.txt), or the folder of a Hugging Face token classifier, with weights or an ONNX export. Dropping them on the window works too.',
          ja: '.shinra-model ファイル、参照実装のチェックポイント（best.model と attributes.txt）、Hugging Face のトークン分類モデルのフォルダ（重みまたは ONNX）を読み込めます。ウィンドウへのドロップでもかまいません。',
        })}
      </p>
      <p>
        <PickButton pick="files" onPick={take}>
          {text({ en: 'Choose files', ja: 'ファイルを選ぶ' })}
        </PickButton>{' '}
        <PickButton pick="folder" onPick={take}>
          {text({ en: 'Choose a folder', ja: 'フォルダを選ぶ' })}
        </PickButton>
      </p>
      <h3>
        {text({
          en: 'A token classifier from Hugging Face',
          ja: 'Hugging Face のトークン分類モデル',
        })}
      </h3>
      <Fields>
        <Field label={text({ en: 'Name on the hub', ja: 'ハブでの名前' })}>
          <input
            className="field"
            placeholder="owner/model"
            spellCheck={false}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        <MirrorField />
      </Fields>
    </Dialog>
  );
}
