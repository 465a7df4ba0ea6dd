import type { Message } from '../../corpus/problem.ts';
import type { Depth, Manifest } from '../../model/manifest.ts';
import { counted } from '../ui/format.ts';

/** Without the owner. */
export function shortName(encoder: string | { readonly name: string }): string {
  return (typeof encoder === 'string' ? encoder : encoder.name).split('/').at(-1)!;
}

export function describeDepth(depth: Depth): Message {
  if (depth === 'heads') return { en: 'heads only', ja: 'ヘッドのみ' };
  if (depth === 'full') return { en: 'whole encoder', ja: 'エンコーダ全体' };
  return { en: `top ${counted(depth, 'layer')}`, ja: `上位 ${depth} 層` };
}

const METHODS = {
  crf: { en: 'CRF', ja: 'CRF' },
  reference: { en: 'Reference method', ja: '参照実装の手法' },
  labels: { en: 'Token classifier', ja: 'トークン分類モデル' },
};

export function describeMethod({ method, depth, importedFrom }: Manifest): Message {
  const name = METHODS[method.kind];
  const how = importedFrom ? { en: 'imported', ja: '外部から読み込み' } : describeDepth(depth);
  return { en: `${name.en}, ${how.en}`, ja: `${name.ja}・${how.ja}` };
}
