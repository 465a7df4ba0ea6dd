import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import type { Manifest } from '../../model/manifest.ts';
import { MODEL_EXTENSION, type Model } from '../../model/model-file.ts';
import { store } from '../store.ts';
import { PickButton } from '../files/PickButton.tsx';
import { saveFile } from '../files/save.ts';
import { takeFiles } from '../files/take-files.ts';
import { useLanguage, useText } from '../i18n/index.ts';
import { useIsBusy } from '../jobs/state.ts';
import { formatBytes, formatCount, formatDate, formatScore } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import { NoModel } from './NoModel.tsx';

interface Props {
  readonly category: string;
  readonly current: Manifest | null;
}

export function ModelsView({ category, current }: Props): ReactNode {
  const text = useText();
  const models = useLiveQuery(() => modelsOf(category), [category]);
  return (
    <Section
      title={text({ en: 'Models', ja: 'モデル' })}
      intro={text({
        en: 'The current model gives the suggestions and the submission. A model file works in the terminal too.',
        ja: '候補と提出ファイルには現在のモデルを使います。モデルファイルはターミナルでもそのまま使えます。',
      })}
      actions={
        <PickButton
          pick="files"
          accept={MODEL_EXTENSION}
          onPick={(files) => void takeFiles(() => files)}
        >
          {text({ en: 'Import a model', ja: 'モデルを読み込む' })}
        </PickButton>
      }
    >
      {models?.length === 0 && <NoModel />}
      {models && models.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th>{text({ en: 'Encoder', ja: 'エンコーダ' })}</th>
              <th>{text({ en: 'Trained', ja: '学習日時' })}</th>
              <th className="number">{text({ en: 'Pages', ja: 'ページ数' })}</th>
              <th className="number">{text({ en: 'Held-out F1', ja: '評価 F1' })}</th>
              <th className="number">{text({ en: 'Size', ja: 'サイズ' })}</th>
              <td colSpan={2} />
            </tr>
          </thead>
          <tbody>
            {models.map((model) => (
              <Row
                key={model.manifest.id}
                model={model}
                isCurrent={model.manifest.id === current?.id}
              />
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}

function Row({ model, isCurrent }: { model: Model; isCurrent: boolean }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const isBusy = useIsBusy('model');
  const { id, category, encoder, createdAt, trainedOn, heldOut } = model.manifest;
  const fileName = `${category}-${encoder.name.split('/').at(-1)}${MODEL_EXTENSION}`;
  return (
    <tr>
      <th scope="row">{encoder.name}</th>
      <td>{formatDate(createdAt, language)}</td>
      <td className="number">{formatCount(trainedOn.pages)}</td>
      <td className="number">{heldOut ? formatScore(heldOut.scores.micro.f1) : '–'}</td>
      <td className="number">{formatBytes(model.file.size)}</td>
      <td className="number">
        {isCurrent ? (
          <span className="badge accent">{text({ en: 'Current', ja: '現在のモデル' })}</span>
        ) : (
          <button
            className="button small"
            disabled={isBusy}
            onClick={() => void store.db.currentModels.put({ category, modelId: id })}
          >
            {text({ en: 'Make current', ja: 'このモデルを使う' })}
          </button>
        )}
      </td>
      <td className="number">
        <button className="button small" onClick={() => saveFile(model.file, fileName)}>
          {text({ en: 'Download', ja: 'ダウンロード' })}
        </button>
      </td>
    </tr>
  );
}

/** The newest first. */
async function modelsOf(category: string): Promise<Model[]> {
  const time = ({ manifest }: Model): number => new Date(manifest.createdAt).getTime();
  return (await store.db.models.toArray())
    .filter(({ manifest }) => manifest.category === category)
    .sort((a, b) => time(b) - time(a));
}
