export interface Marked {
  readonly attribute: string;
  /** UTF-16 units into the text without its marks. */
  readonly start: number;
  readonly end: number;
}

/** Reads spans written in place, which may nest: `[[東京都|運営者]港区|所在地]にある`. */
export function readNotation(source: string): { text: string; spans: Marked[] } {
  const spans: Marked[] = [];
  const open: number[] = [];
  let removed = 0;
  const text = source.replace(/\[|\|([^[\]|]+)\]/g, (mark, attribute: string, at: number) => {
    if (mark === '[') open.push(at - removed);
    else spans.push({ attribute, start: open.pop()!, end: at - removed });
    removed += mark.length;
    return '';
  });
  return { text, spans };
}
