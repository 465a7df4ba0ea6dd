import { useState, type ReactNode } from 'react';
import type { Manifest } from '../../model/manifest.ts';
import { MODEL_EXTENSION, type Model } from '../../model/model-file.ts';
import { saveFile } from '../files/save.ts';
import { useLanguage, useText } from '../i18n/index.ts';
import { startJob, useIsBusy } from '../jobs/state.ts';
import { store } from '../store.ts';
import { ConfirmDelete } from '../ui/ConfirmDelete.tsx';
import {
  counted,
  formatBytes,
  formatCount,
  formatDate,
  formatInterval,
  formatScore,
} from '../ui/format.ts';
import { describeMethod, shortName } from './describe.ts';
import styles from './models.module.css';

interface Props {
  readonly model: Model;
  readonly isCurrent: boolean;
  /** Further controls. */
  readonly children: ReactNode;
}

export function ModelCard({ model: { manifest, file }, isCurrent, children }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  const isBusy = useIsBusy('prediction');
  const [isAsking, setAsking] = useState(false);
  const { id, category, encoder, createdAt } = manifest;
  const stem = `${category}-${shortName(encoder)}`;
  const name = `${encoder.name} · ${text(describeMethod(manifest))}`;
  const exportOnnx = (): Promise<void> =>
    startJob('files', { en: 'Exporting ONNX', ja: 'ONNX の書き出し' }, async (run) =>
      saveFile(await run('exportOnnxZip', id), `${stem}-onnx.zip`),
    );
  // In this lane, no tab is still writing the model's suggestions.
  const remove = (): Promise<void> =>
    startJob('prediction', { en: 'Deleting the model', ja: 'モデルの削除' }, () =>
      store.deleteModel(category, id),
    );
  return (
    <article className={styles.card} aria-label={name}>
      <header>
        <h3>{encoder.name}</h3>
        {isCurrent && (
          <span className="badge accent">{text({ en: 'Current', ja: '現在のモデル' })}</span>
        )}
        <span className="muted">
          {[
            text(describeMethod(manifest)),
            formatBytes(file.size),
            formatDate(createdAt, language),
          ].join(' · ')}
        </span>
      </header>
      <Facts {...manifest} />
      <footer>
        {!isCurrent && (
          <button
            className="button small"
            disabled={isBusy}
            onClick={() => void store.chooseModel(category, id)}
          >
            {text({ en: 'Make current', ja: 'このモデルを使う' })}
          </button>
        )}
        <button className="button small" onClick={() => saveFile(file, stem + MODEL_EXTENSION)}>
          {text({ en: 'Download', ja: 'ダウンロード' })}
        </button>
        <button className="button small" onClick={() => void exportOnnx()}>
          {text({ en: 'Export ONNX', ja: 'ONNX で書き出す' })}
        </button>
        <button className="button small" disabled={isBusy} onClick={() => setAsking(true)}>
          {text({ en: 'Delete', ja: '削除' })}
        </button>
        {children}
      </footer>
      {isAsking && (
        <ConfirmDelete
          title={text({ en: 'Delete this model?', ja: 'このモデルを削除しますか？' })}
          onDelete={() => void remove()}
          onClose={() => setAsking(false)}
        >
          <p className="notice">{`${name} · ${formatDate(createdAt, language)}`}</p>
          <p>
            {text({
              en: 'The model and its suggestions go for good. Labels and your corrections stay.',
              ja: 'モデルとその候補を削除します。元には戻せません。ラベルとあなたの修正は残ります。',
            })}
            {isCurrent &&
              text({
                en: ' The newest model that is left becomes current.',
                ja: '残ったうちで最も新しいモデルが現在のモデルになります。',
              })}
          </p>
        </ConfirmDelete>
      )}
    </article>
  );
}

function Facts({ trainedOn, heldOut, importedFrom, attributes }: Manifest): ReactNode {
  const text = useText();
  const fact = (name: string, value: string, detail?: string): ReactNode => (
    <div role="group" aria-label={name}>
      <dl>
        <dt>{name}</dt>
        <dd>
          <strong>{value}</strong> <span className="muted">{detail}</span>
        </dd>
      </dl>
    </div>
  );
  const amount = (pages: number, spans: number): [string, string] => [
    text({ en: counted(pages, 'page'), ja: `${formatCount(pages)} ページ` }),
    text({ en: counted(spans, 'span'), ja: `${formatCount(spans)} スパン` }),
  ];
  const f1 = (name: string, mean: 'micro' | 'macro'): ReactNode => {
    const interval = heldOut?.intervals?.[mean];
    return fact(
      interval ? name + text({ en: ', 95% interval', ja: '・95% 区間' }) : name,
      heldOut ? formatScore(heldOut.scores[mean].f1) : '–',
      interval && formatInterval(interval),
    );
  };
  const trained = text({ en: 'Trained on', ja: '学習データ' });
  return (
    <div className={styles.facts}>
      {importedFrom
        ? fact(
            trained,
            text({ en: 'Unknown', ja: '不明' }),
            text({ en: counted(attributes.length, 'attribute'), ja: `${attributes.length} 属性` }),
          )
        : fact(trained, ...amount(trainedOn.pages, trainedOn.spans))}
      {f1(text({ en: 'Micro-F1', ja: 'マイクロ F1' }), 'micro')}
      {f1(text({ en: 'Macro-F1', ja: 'マクロ F1' }), 'macro')}
      {heldOut &&
        fact(
          text(
            heldOut.crossValidated
              ? { en: 'Cross-validated on', ja: '交差検証' }
              : { en: 'Scored on held-out', ja: '評価用データ' },
          ),
          ...amount(heldOut.pages, heldOut.scores.micro.support),
        )}
    </div>
  );
}
