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

function describeLayers(layers: number): Message {
  return { en: `first ${counted(layers, 'layer')}`, ja: `最初の ${layers} 層` };
}

export function describeMethod(manifest: Manifest): Message {
  const { method, depth, layers, importedFrom, heldOut } = manifest;
  const threshold = heldOut?.laterThreshold?.toFixed(2);
  const parts = [
    METHODS[method.kind],
    layers !== undefined && describeLayers(layers),
    importedFrom ? { en: 'imported', ja: '外部から読み込み' } : describeDepth(depth),
    threshold !== undefined && { en: `threshold ${threshold}`, ja: `しきい値 ${threshold}` },
  ].filter((part) => part !== false);
  return { en: parts.map(({ en }) => en).join(', '), ja: parts.map(({ ja }) => ja).join('・') };
}
