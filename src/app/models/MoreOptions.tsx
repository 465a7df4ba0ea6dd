import { useState, type ReactNode } from 'react';
import type { Aim } from '../../extract/calibration.ts';
import { CATALOGUE } from '../../model/catalogue.ts';
import type { Depth } from '../../model/manifest.ts';
import { encoderFolder } from '../files/given-files.ts';
import { PickButton } from '../files/PickButton.tsx';
import { useText } from '../i18n/index.ts';
import { Field, FieldGroup, Fields, SettledInput } from '../ui/Fields.tsx';
import { describeDepth } from './describe.ts';
import { MirrorField } from './MirrorField.tsx';
import { BY_NAME, chooseEncoder, FROM_FOLDER, useTrainForm } from './train-form.ts';
import styles from './TrainDialog.module.css';

const DEPTHS: readonly Depth[] = ['heads', 1, 2, 3, 4, 6, 8, 12, 'full'];
const AS_CHOSEN = { en: 'As chosen above', ja: '上の選択に合わせる' };
const set = useTrainForm.setState;

export function MoreOptions(): ReactNode {
  const text = useText();
  const { source, depth, isReference, aim, seed } = useTrainForm();
  // Nothing that was changed stays out of sight.
  const [startsOpen] = useState(Boolean(source || depth || isReference || aim !== 'micro' || seed));
  return (
    <details className={styles.more} open={startsOpen}>
      <summary>{text({ en: 'More options', ja: '詳細設定' })}</summary>
      <Fields>
        <EncoderFields />
        <Field label={text({ en: 'Depth', ja: '学習する範囲' })}>
          <select
            className="field"
            value={depth ?? ''}
            onChange={({ target }) =>
              set({ depth: DEPTHS.find((one) => `${one}` === target.value) })
            }
          >
            <option value="">{text(AS_CHOSEN)}</option>
            {DEPTHS.map((one) => (
              <option key={one} value={one}>
                {text(describeDepth(one))}
              </option>
            ))}
          </select>
        </Field>
        <Field label={text({ en: 'Method', ja: '手法' })}>
          <select
            className="field"
            value={isReference ? 'reference' : 'crf'}
            onChange={({ target }) => set({ isReference: target.value === 'reference' })}
          >
            <option value="crf">
              {text({ en: 'CRF, with context and layout', ja: 'CRF（文脈とレイアウトを使用）' })}
            </option>
            <option value="reference">
              {text({
                en: 'Reference: the tutorial’s pipeline, for comparison',
                ja: '参照実装（比較用。チュートリアルと同じ手法）',
              })}
            </option>
          </select>
        </Field>
        <Field label={text({ en: 'Aim', ja: '目標' })}>
          <select
            className="field"
            value={aim}
            onChange={({ target }) => set({ aim: target.value as Aim })}
          >
            <option value="micro">
              {text({
                en: 'Micro-F1: every value counts alike',
                ja: 'マイクロ F1（すべての値を同じ重みで）',
              })}
            </option>
            <option value="macro">
              {text({
                en: 'Macro-F1: every attribute counts alike, which helps rare ones',
                ja: 'マクロ F1（すべての属性を同じ重みで。まれな属性に有利）',
              })}
            </option>
          </select>
        </Field>
        <Field label={text({ en: 'Seed', ja: '乱数シード' })}>
          <input
            className="field"
            type="number"
            min={0}
            max={2 ** 32 - 1}
            defaultValue={seed}
            onChange={({ target }) => target.validity.valid && set({ seed: Number(target.value) })}
          />
        </Field>
      </Fields>
    </details>
  );
}

function EncoderFields(): ReactNode {
  const text = useText();
  const { source, name, folder } = useTrainForm();
  const listed = CATALOGUE.find((entry) => entry.name === source);
  return (
    <>
      <Field label={text({ en: 'Encoder', ja: 'エンコーダ' })}>
        <select
          className="field"
          value={source}
          onChange={({ target }) => chooseEncoder({ source: target.value })}
        >
          <option value="">{text(AS_CHOSEN)}</option>
          {CATALOGUE.map((entry) => (
            <option key={entry.name}>{entry.name}</option>
          ))}
          <option value={BY_NAME}>
            {text({ en: 'Another BERT, by name', ja: 'ほかの BERT を名前で指定' })}
          </option>
          <option value={FROM_FOLDER}>
            {text({ en: 'A BERT in a folder', ja: 'フォルダ内の BERT' })}
          </option>
        </select>
      </Field>
      {listed && <p className="muted">{`${text(listed.description)} (${listed.licence})`}</p>}
      {source === BY_NAME && (
        <Field label={text({ en: 'Name on the hub', ja: 'ハブでの名前' })}>
          <SettledInput placeholder="owner/model" value={name} onSettle={(name) => set({ name })} />
        </Field>
      )}
      {source === FROM_FOLDER ? (
        <FieldGroup label={text({ en: 'Folder', ja: 'フォルダ' })}>
          <PickButton
            pick="folder"
            onPick={(files) => chooseEncoder({ source, folder: encoderFolder(files) })}
          >
            {text({ en: 'Choose the folder', ja: 'フォルダを選ぶ' })}
          </PickButton>
          {folder?.name ??
            text({
              en: 'It holds config.json, the tokenizer and the weights.',
              ja: 'config.json、トークナイザ、重みの入ったフォルダです。',
            })}
        </FieldGroup>
      ) : (
        <MirrorField />
      )}
    </>
  );
}
