/**
 * A place in a page has four kinds of address, and each has its own type:
 * - `TextIndex` and `HtmlIndex` count UTF-16 units from the start of the plain text or the HTML.
 * - `Position` is SHINRA's: a line, and code points into that line. Spans are stored this way.
 * - `TokenIndex` counts the supplied tokens of one line.
 */
type Unit<Name extends string> = number & { readonly unit: Name };
export type TextIndex = Unit<'UTF-16 units of text'>;
export type HtmlIndex = Unit<'UTF-16 units of HTML'>;
export type CodePoints = Unit<'code points'>;
export type TokenIndex = Unit<'tokens'>;

export interface Position<Offset extends number = CodePoints> {
  readonly line: number;
  readonly offset: Offset;
}

/** `end` is exclusive. */
export interface Range<Place> {
  readonly start: Place;
  readonly end: Place;
}

export type TextRange = Range<TextIndex>;

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.offset - b.offset;
}

export function overlaps(a: Range<number>, b: Range<number>): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The first index in `0..length` at which `reached` holds. It must hold from there on. */
export function bisect(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Converts between string indexes and SHINRA's positions. Only `\n` ends a line. */
export class Lines<Index extends number> {
  readonly source: string;
  private readonly starts: number[] = [0];
  /** The index of every character that takes two UTF-16 units. */
  private readonly pairs: number[];

  constructor(source: string) {
    this.source = source;
    for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) {
      this.starts.push(at + 1);
    }
    this.pairs = Array.from(source.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), (m) => m.index);
  }

  get count(): number {
    return this.starts.length;
  }

  /** A line without its line end. */
  line(line: number): Range<Index> {
    const end = line + 1 < this.count ? this.starts[line + 1] - 1 : this.source.length;
    return { start: this.starts[line] as Index, end: end as Index };
  }

  lineAt(index: Index): number {
    return bisect(this.count, (line) => this.starts[line] > index) - 1;
  }

  slice({ start, end }: Range<Index>): string {
    return this.source.slice(start, end);
  }

  position(index: Index): Position {
    const line = this.lineAt(index);
    const offset = this.codePointsBefore(index) - this.codePointsBefore(this.starts[line]);
    return { line, offset: offset as CodePoints };
  }

  positions({ start, end }: Range<Index>): Range<Position> {
    return { start: this.position(start), end: this.position(end) };
  }

  /** Undefined for a position that the source does not have. */
  index({ line, offset }: Position): Index | undefined {
    if (line < 0 || line >= this.count || offset < 0) return undefined;
    const index = this.indexAfter(this.codePointsBefore(this.starts[line]) + offset);
    return index <= this.line(line).end ? index : undefined;
  }

  /** Undefined for a range that is reversed or leaves the source. */
  indexes(range: Range<Position>): Range<Index> | undefined {
    const start = this.index(range.start);
    const end = this.index(range.end);
    return start === undefined || end === undefined || end < start ? undefined : { start, end };
  }

  codePointsBefore(index: number): number {
    return index - bisect(this.pairs.length, (nth) => this.pairs[nth] >= index);
  }

  /** The inverse of `codePointsBefore`. */
  indexAfter(codePoints: number): Index {
    const pairs = bisect(this.pairs.length, (nth) => this.pairs[nth] - nth >= codePoints);
    return (codePoints + pairs) as Index;
  }
}
