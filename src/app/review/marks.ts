import type { CSSProperties } from 'react';
import type { Lines, TextIndex, TextRange } from '../../corpus/offsets.ts';
import type { Message } from '../../corpus/problem.ts';
import type { Mark, Status } from '../../review/merge.ts';

/** A mark with its place in the text. */
export interface PlacedMark extends Mark {
  /** Empty if the text has no such place, as after its file was replaced by a shorter one. */
  readonly range: TextRange;
  readonly quote: string;
  /** Follows the attribute's name on its label, in place of the sign of its status. */
  readonly sign?: string;
}

const NOWHERE = { start: 0 as TextIndex, end: 0 as TextIndex };

export function placeMark(text: Lines<TextIndex>, mark: Mark): PlacedMark {
  const range = text.indexes(mark) ?? NOWHERE;
  const quote = text.slice(range);
  // Several times as fast as a spread, which counts with thousands of spans for each key.
  const { attribute, start, end, key, status, origin, original, confidence } = mark;
  return { attribute, start, end, key, status, origin, original, confidence, range, quote };
}

export const STATUS_NAMES: Record<Status, Message> = {
  suggested: { en: 'Suggested', ja: '候補' },
  accepted: { en: 'Accepted', ja: '採用済み' },
  imported: { en: 'Imported', ja: '取り込み済み' },
  rejected: { en: 'Rejected', ja: '却下済み' },
};

/** Rounded down, so that only certainty reads 100%. */
export function percent(confidence: number): string {
  return `${Math.floor(confidence * 100)}%`;
}

/** What follows an attribute's name on a label, so that a status does not rest on its line alone. */
export function statusSign({ status, confidence, sign }: Mark & Pick<PlacedMark, 'sign'>): string {
  if (sign !== undefined) return sign;
  if (status === 'suggested') return percent(confidence!);
  return { accepted: '✓', rejected: '✕', imported: '' }[status];
}

/** Steps of the golden angle keep neighbours in a list far apart in colour, however long it is. */
export function attributeHues(attributes: readonly string[]): Map<string, number> {
  return new Map(attributes.map((name, nth) => [name, Math.round(255 + nth * 137.508) % 360]));
}

export function hueStyle(hue: number | undefined): CSSProperties {
  return { '--hue': hue } as CSSProperties;
}
