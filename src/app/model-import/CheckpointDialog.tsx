import { useState, type ReactNode } from 'react';
import type { HeadKind } from '../../model/foreign-weights.ts';
import type { CheckpointFiles } from '../../workers/tasks.ts';
import { encoderFolder } from '../files/given-files.ts';
import { PickButton } from '../files/PickButton.tsx';
import { useText } from '../i18n/index.ts';
import { MirrorField } from '../models/MirrorField.tsx';
import { Field, FieldGroup, Fields } from '../ui/Fields.tsx';
import { counted } from '../ui/format.ts';
import { ConversionDialog } from './ConversionDialog.tsx';

interface Props {
  readonly category: string;
  readonly checkpoint: CheckpointFiles;
}

const HEADS = [
  ['', { en: 'Tell from the labelled pages', ja: 'ラベル付きページから判定する' }],
  [
    'two-layer',
    { en: 'Two-layer: code from August 2021 or later', ja: '2 層（2021 年 8 月以降のコード）' },
  ],
  [
    'linear',
    {
      en: 'Linear: earlier code, as in the tutorial',
      ja: '線形（それ以前のコード。チュートリアルと同じ）',
    },
  ],
] as const;

export function CheckpointDialog({ category, checkpoint }: Props): ReactNode {
  const text = useText();
  const [encoder, setEncoder] = useState(checkpoint.encoder);
  const [heads, setHeads] = useState<HeadKind>();
  const { attributes } = checkpoint;
  const isNamed = typeof encoder === 'string';
  return (
    <ConversionDialog
      title={text({
        en: `Import a checkpoint for ${category}`,
        ja: `${category} にチェックポイントを読み込む`,
      })}
      task="importCheckpoint"
      request={encoder ? { ...checkpoint, category, encoder, heads } : undefined}
    >
      <p className="notice">
        {text({
          en: `${counted(attributes.length, 'attribute')}: ${attributes.join(', ')}`,
          ja: `${attributes.length} 属性: ${attributes.join('、')}`,
        })}
      </p>
      <p className="muted">
        {text({
          en: 'A checkpoint does not say which encoder it was trained from. Give its name or its folder. Only the configuration and the tokenizer are taken.',
          ja: 'チェックポイントには元のエンコーダが記録されていません。名前かフォルダを指定してください。使うのは設定とトークナイザだけです。',
        })}
      </p>
      <Fields>
        <Field label={text({ en: 'Encoder’s name', ja: 'エンコーダの名前' })}>
          <input
            className="field"
            placeholder="owner/model"
            spellCheck={false}
            value={isNamed ? encoder : ''}
            onChange={({ target }) => setEncoder(target.value.trim())}
          />
        </Field>
        {isNamed && <MirrorField />}
        <FieldGroup label={text({ en: 'Or its folder', ja: 'またはフォルダ' })}>
          <PickButton pick="folder" onPick={(files) => setEncoder(encoderFolder(files))}>
            {text({ en: 'Choose the folder', ja: 'フォルダを選ぶ' })}
          </PickButton>
          {!isNamed && encoder.name}
        </FieldGroup>
        <Field label={text({ en: 'Kind of head', ja: 'ヘッドの種類' })}>
          <select
            className="field"
            value={heads ?? ''}
            onChange={({ target }) => setHeads((target.value as HeadKind) || undefined)}
          >
            {HEADS.map(([kind, name]) => (
              <option key={kind} value={kind}>
                {text(name)}
              </option>
            ))}
          </select>
        </Field>
      </Fields>
    </ConversionDialog>
  );
}
