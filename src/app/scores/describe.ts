import type { Message } from '../../corpus/problem.ts';
import type { ErrorKind } from '../../extract/errors.ts';
import type { Gold } from '../../jobs/audit/trials.ts';
import type { HeldOut, Manifest } from '../../model/manifest.ts';
import type { Trials } from '../../workers/tasks.ts';
import { counted, formatCount, joined } from '../ui/format.ts';

export const KIND_NAMES: Record<ErrorKind, Message> = {
  missed: { en: 'Missed', ja: '抽出漏れ' },
  spurious: { en: 'Spurious', ja: '過剰抽出' },
  boundary: { en: 'Wrong boundary', ja: '範囲の誤り' },
  attribute: { en: 'Wrong attribute', ja: '属性の誤り' },
};

export const MEASURES = {
  precision: { en: 'Precision', ja: '適合率' },
  recall: { en: 'Recall', ja: '再現率' },
  f1: { en: 'F1', ja: 'F1' },
} as const;

const AGAINST: Record<Gold | 'training', Message> = {
  original: {
    en: 'The gold is the original: the labels as they were imported.',
    ja: '正解は、読み込んだときのままのラベルです。',
  },
  corrected: {
    en: 'The gold is corrected: it includes every decision made here.',
    ja: '正解には、ここで加えた修正をすべて反映しています。',
  },
  training: {
    en: 'The gold is as it was at training, with the corrections made until then.',
    ja: '正解は学習時点のもので、それまでの修正を含みます。',
  },
};
const REFITTED = {
  en: 'The model was then trained again, on those pages too.',
  ja: '採点後、それらのページも加えて学習し直しています。',
};
const MAY_HAVE_SEEN = {
  en: 'It was trained elsewhere and may have seen them, so it may do worse on new pages.',
  ja: '外部で学習されたモデルで、これらのページを学習に使っている可能性があります。新しいページでは精度が下がることがあります。',
};

/** `model` is null when a result set is scored. */
export function describeTrials(
  { pages: { length }, others }: Trials,
  model: Manifest | null,
  gold: Gold,
): Message {
  if (model?.heldOut)
    return joined(...heldOutSentences(model, { ...model.heldOut, pages: length }), AGAINST[gold]);
  const exact = {
    en: `Exact matches on ${counted(length, 'reviewed page')}.`,
    ja: `確認済みの ${formatCount(length)} ページでの完全一致。`,
  };
  const unanswered = {
    en: `It says nothing of ${formatCount(others)} more, which are left out.`,
    ja: `結果にない ${formatCount(others)} ページは除いています。`,
  };
  return joined(
    exact,
    ...(model ? [MAY_HAVE_SEEN] : others > 0 ? [unanswered] : []),
    AGAINST[gold],
  );
}

export function describeStored(model: Manifest, heldOut: HeldOut): Message {
  return joined(...heldOutSentences(model, heldOut), AGAINST.training);
}

function heldOutSentences({ encoder: { name } }: Manifest, heldOut: HeldOut): Message[] {
  const { pages, crossValidated, refitted } = heldOut;
  if (crossValidated) {
    return [
      {
        en: `${name}: exact matches by cross-validation on ${counted(pages, 'page')}, each scored by a model that never saw it.`,
        ja: `${name}: ${formatCount(pages)} ページでの交差検証（完全一致）。各ページは、それを学習していないモデルで採点しています。`,
      },
    ];
  }
  const keptOut = {
    en: `${name}: exact matches on ${counted(pages, 'page')} kept out of training.`,
    ja: `${name}: 学習に使っていない ${formatCount(pages)} ページでの完全一致。`,
  };
  return refitted ? [keptOut, REFITTED] : [keptOut];
}
