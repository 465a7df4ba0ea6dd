import { readNotation } from '../../../sample/notation.ts';
import { Lines } from '../../../src/corpus/offsets.ts';

/** The spans of `[東京都|所在地]の`. */
export function spans(source) {
  const { text, spans } = readNotation(source);
  const lines = new Lines(text);
  return spans.map((span) => ({ attribute: span.attribute, ...lines.positions(span) }));
}

export const span = (source) => spans(source)[0];

/** Spans of `text` as `東京都|所在地`. */
export function quote(text, list) {
  const lines = new Lines(text);
  return list.map((span) => `${lines.slice(lines.indexes(span))}|${span.attribute}`);
}
