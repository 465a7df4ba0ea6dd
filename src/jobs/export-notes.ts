/** What people should know of a file before they hand it on. */
import type { Message } from '../corpus/problem.ts';
import type { PageSummary } from './store.ts';

const NAMED = 10;

/** A sentence, how many pages it is true of, and the first few. Nothing if there are none. */
export function noteOn(ids: readonly string[], { en, ja }: Message): Message[] {
  if (ids.length === 0) return [];
  const count = ids.length.toLocaleString('en');
  const some = ids.slice(0, NAMED).join(', ') + (ids.length > NAMED ? ', …' : '');
  return [{ en: `${en}: ${count} (${some}).`, ja: `${ja}: ${count} 件（${some}）。` }];
}

export function attributeNote(names: readonly string[], { en, ja }: Message): Message[] {
  if (names.length === 0) return [];
  return [{ en: `${en}: ${names.join(', ')}.`, ja: `${ja}: ${names.join('、')}。` }];
}

export function hasRebuiltText({ sources }: PageSummary): boolean {
  return sources.every((kind) => kind === 'tokens');
}

export function dumpNote(pages: readonly PageSummary[]): Message[] {
  return noteOn(idsOf(pages.filter(({ fromDump }) => fromDump)), {
    en: 'These offsets do not fit SHINRA’s leaderboard, which counts in its own files. Pages whose text was made from a Wikipedia dump',
    ja: 'このオフセットは SHINRA のリーダーボードには使えません（SHINRA の配布ファイルとはテキストが異なります）。Wikipedia のダンプから作ったページ',
  });
}

export function rebuiltNote(pages: readonly PageSummary[]): Message[] {
  return noteOn(idsOf(pages.filter(hasRebuiltText)), {
    en: 'Offsets are exact, but text is rebuilt from the tokens until you add the plain text files. Pages that have only tokens',
    ja: 'オフセットは正確ですが、プレーンテキストを追加するまで、テキストはトークンから復元したものになります。トークンしかないページ',
  });
}

export function idsOf(pages: readonly PageSummary[]): string[] {
  return pages.map(({ id }) => id);
}
