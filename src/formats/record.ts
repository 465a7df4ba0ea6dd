import type { Position, Range, TokenIndex } from '../corpus/offsets.ts';

/** A range, with the text that its file says is there. */
export interface Quoted<Place = Position> extends Range<Place> {
  readonly text?: string;
}

/** One value of an attribute, as SHINRA's files give it. A page-level flag has no offsets. */
export interface ShinraRecord {
  readonly pageId: string;
  readonly title?: string;
  readonly attribute: string;
  readonly ene?: string;
  readonly htmlOffset?: Quoted;
  readonly textOffset?: Quoted;
  readonly tokenOffset?: Quoted<Position<TokenIndex>>;
  /** Some systems give their confidence, from 0 to 1. */
  readonly score?: number;
}

/** A record that knows where it was read. */
export interface FiledRecord extends ShinraRecord {
  readonly file: string;
  /** Counts from 1. */
  readonly line: number;
}

export function hasOffsets({ htmlOffset, textOffset, tokenOffset }: ShinraRecord): boolean {
  return (htmlOffset ?? textOffset ?? tokenOffset) !== undefined;
}
