import type { TrainRequest } from '../../jobs/training/train.ts';
import { DEFAULT_ENCODER, FAST_LAYERS } from '../../model/catalogue.ts';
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
  fast: {
    order: { encoder: DEFAULT_ENCODER, depth: 'heads', layers: FAST_LAYERS },
    title: { en: 'Fast', ja: '高速' },
    detail: {
      en: 'As Balanced, with only the first layers of BERT. For categories with many targets.',
      ja: 'BERT の最初の数層だけを使う「バランス」です。対象ページの多いカテゴリに向きます。',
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
