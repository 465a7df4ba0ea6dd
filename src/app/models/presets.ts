import type { TrainRequest } from '../../jobs/train.ts';
import { CATALOGUE, DEFAULT_ENCODER } from '../../model/catalogue.ts';
import { LITE } from '../../model/manifest.ts';

/** The Train dialog's plain choices. An encoder that the user names replaces a BERT named here. */
export const PRESETS = {
  quick: {
    order: { encoder: LITE, depth: 'heads' },
    title: { en: 'Quick', ja: 'クイック' },
    detail: {
      en: 'Built in, with no BERT. It reads characters and page layout.',
      ja: 'BERT を使わない内蔵モデル。文字とページのレイアウトを手がかりにします。',
    },
  },
  balanced: {
    order: { encoder: DEFAULT_ENCODER, depth: 'heads' },
    title: { en: 'Balanced', ja: 'バランス' },
    detail: {
      en: 'BERT reads each page once, and only the heads learn.',
      ja: 'BERT が各ページを一度だけ読み、ヘッドだけを学習します。',
    },
  },
  best: {
    order: { encoder: DEFAULT_ENCODER, depth: 'deepest' },
    title: { en: 'Best', ja: 'ベスト' },
    detail: {
      en: 'Fine-tunes as much of BERT as fits. It needs some dozens of labelled pages to pay.',
      ja: 'メモリに収まる範囲で BERT も学習します。効果が出るには数十ページのラベルが必要です。',
    },
  },
} as const;

export type Preset = keyof typeof PRESETS;

/** Trained first when a BERT is asked for and the category has no model. */
export const STAND_IN: TrainRequest = { encoder: LITE };

/** Offered when a larger encoder would take over an hour. */
export const SMALL_ENCODER = CATALOGUE.toSorted(
  ({ shape: a }, { shape: b }) => a.layers * a.width ** 2 - b.layers * b.width ** 2,
)[0].name;
