import { useId, useState, type ReactNode } from 'react';
import type { Category, PageSummary } from '../../jobs/store.ts';
import { CATALOGUE, DEFAULT_ENCODER } from '../../model/catalogue.ts';
import { LITE } from '../../model/manifest.ts';
import { closeDialog, useDialogs } from '../dialogs.ts';
import { encoderFolder } from '../files/given-files.ts';
import { PickButton } from '../files/PickButton.tsx';
import { useText } from '../i18n/index.ts';
import { train } from '../jobs/model-jobs.ts';
import { useMirror } from '../jobs/state.ts';
import { Choice } from '../ui/Choice.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { counted, formatBytes, formatCount } from '../ui/format.ts';
import styles from './TrainDialog.module.css';

interface Props {
  readonly category: Category;
  readonly pages: readonly PageSummary[];
}

// No name on the hub has a space in it.
const BY_NAME = 'by name';
const FROM_FOLDER = 'from a folder';

export function TrainDialog({ category, pages }: Props): ReactNode {
  const text = useText();
  const formId = useId();
  const folder = useDialogs((dialogs) => dialogs.folder);
  // A choice lapses when another folder is dropped, so that the folder is the one chosen.
  const [chosen, setChosen] = useState({ choice: '', folder });
  const usual = folder ? FROM_FOLDER : category.sample ? LITE : DEFAULT_ENCODER;
  const choice = (chosen.folder === folder && chosen.choice) || usual;
  const [name, setName] = useState('');
  const mirror = useMirror(({ hubUrl }) => hubUrl ?? '');

  const encoder = choice === FROM_FOLDER ? folder : choice === BY_NAME ? name.trim() : choice;
  const needsHub = choice !== LITE && choice !== FROM_FOLDER;
  const labelled = pages.filter(({ labels }) => labels > 0).length;
  const option = (value: string): { group: string; checked: boolean; onChoose(): void } => ({
    group: 'encoder',
    checked: choice === value,
    onChoose: () => setChosen({ choice: value, folder }),
  });
  const start = (): void => {
    closeDialog();
    void train({ category: category.name, encoder: encoder! });
  };

  return (
    <Dialog
      title={text({
        en: `Train a model for ${category.name}`,
        ja: `${category.name} のモデルを学習する`,
      })}
      onClose={closeDialog}
      footer={
        <>
          {needsHub && (
            <input
              type="url"
              form={formId}
              className={`field ${styles.mirror}`}
              aria-label={text(MIRROR)}
              placeholder={text(MIRROR)}
              value={mirror}
              onChange={({ target }) => useMirror.setState({ hubUrl: target.value })}
            />
          )}
          <button className="button" onClick={closeDialog}>
            {text({ en: 'Close', ja: '閉じる' })}
          </button>
          <button className="button primary" form={formId} disabled={!encoder}>
            {text({ en: 'Start training', ja: '学習を始める' })}
          </button>
        </>
      }
    >
      <p className={labelled > 0 ? 'muted' : 'notice warning'}>
        {text(
          labelled > 0
            ? {
                en: `It learns from ${counted(labelled, 'labelled page')} and your corrections. An encoder from Hugging Face is downloaded once and kept in this browser.`,
                ja: `ラベル付きの ${formatCount(labelled)} ページと、あなたの修正から学習します。Hugging Face のエンコーダは初回だけダウンロードし、このブラウザに保存します。`,
              }
            : {
                en: 'No page has imported labels, so there are only your corrections to learn from. Drop the _dist.json file with its pages first.',
                ja: 'ラベル付きのページがないため、学習に使えるのはあなたの修正だけです。先に _dist.json とそのページをドロップしてください。',
              },
        )}
      </p>
      <form
        id={formId}
        className={styles.choices}
        onSubmit={(event) => {
          event.preventDefault();
          start();
        }}
      >
        <Choice
          {...option(LITE)}
          title={LITE}
          detail={text({
            en: 'Built in and much the fastest. It reads characters and page layout.',
            ja: '内蔵の最速モデル。文字とページのレイアウトを手がかりにします。',
          })}
          badge={text({ en: 'No download', ja: 'ダウンロード不要' })}
        />
        {CATALOGUE.map(({ name, description, megabytes }) => (
          <Choice
            key={name}
            {...option(name)}
            title={name}
            detail={text(description)}
            badge={formatBytes(megabytes * 1e6)}
          />
        ))}
        <Choice
          {...option(BY_NAME)}
          title={text({ en: 'Another BERT, by name', ja: 'ほかの BERT を名前で指定' })}
        >
          <input
            className="field"
            aria-label={text({ en: 'Name on the hub', ja: 'ハブでの名前' })}
            placeholder="owner/model"
            spellCheck={false}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Choice>
        <Choice
          {...option(FROM_FOLDER)}
          title={text({ en: 'A BERT in a folder', ja: 'フォルダ内の BERT' })}
        >
          <PickButton
            pick="folder"
            onPick={(files) => useDialogs.setState({ folder: encoderFolder(files) })}
          >
            {text({ en: 'Choose the folder', ja: 'フォルダを選ぶ' })}
          </PickButton>
          {folder?.name ??
            text({
              en: 'It holds config.json, the tokenizer and the weights.',
              ja: 'config.json、トークナイザ、重みの入ったフォルダです。',
            })}
        </Choice>
      </form>
    </Dialog>
  );
}

const MIRROR = { en: 'Mirror URL (optional)', ja: 'ミラーの URL（任意）' };
