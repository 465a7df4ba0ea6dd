/** What an import refuses. Each limit is far above real use; docs/limits.md lists them. */
import { UserError } from '../corpus/problem.ts';

/** Wikipedia's longest articles are about 5 MB of HTML. */
export const MAX_PAGE_BYTES = 32e6;
/** A file that is read as one string, which cannot be much longer. */
export const MAX_TEXT_BYTES = 500e6;
/** SHINRA's downloads have two layers, and so has a tar.gz. */
const MAX_LAYERS = 6;
const MAX_ENTRIES = 5e6;
/** Wikipedia's HTML shrinks to a fifth or a tenth. */
const MAX_EXPANSION = 200;
/** Up to this size, any expansion is harmless. */
const FREE_EXPANSION_BYTES = 64e6;

export function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new UserError({
    en: `Not loaded: it is larger than ${limit / 1e6} MB, the limit for such a file.`,
    ja: `読み込みませんでした。この種類のファイルの上限（${limit / 1e6} MB）を超えています。`,
  });
}

/** It stops the whole archive that the user gave, however deep inside it was found. */
export class ArchiveLimitError extends UserError {}

export function checkExpansion(packed: number, unpacked: number): void {
  if (unpacked <= FREE_EXPANSION_BYTES + MAX_EXPANSION * packed) return;
  throw new ArchiveLimitError({
    en: `Not loaded: it unpacks to more than ${MAX_EXPANSION} times its size, which no real data does.`,
    ja: `読み込みませんでした。展開すると ${MAX_EXPANSION} 倍を超える大きさになります。実際のデータではありえない比率です。`,
  });
}

export function checkLayers(layers: number): void {
  if (layers <= MAX_LAYERS) return;
  throw new ArchiveLimitError({
    en: `Not loaded: it has archives inside archives more than ${MAX_LAYERS} deep. Unpack the outer ones.`,
    ja: `読み込みませんでした。アーカイブの入れ子が ${MAX_LAYERS} 段を超えています。外側のアーカイブを展開してください。`,
  });
}

export function checkEntries(entries: number): void {
  if (entries <= MAX_ENTRIES) return;
  throw new ArchiveLimitError({
    en: `Not loaded: it holds more than ${MAX_ENTRIES / 1e6} million files. Split it.`,
    ja: `読み込みませんでした。ファイルが ${MAX_ENTRIES / 1e4} 万件を超えています。分割してください。`,
  });
}
