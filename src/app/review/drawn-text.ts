import { bisect, type TextIndex, type TextRange } from '../../corpus/offsets.ts';

/** A range's extent on one line of the screen, in pixels from the drawing's corner. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export type Measure = (range: TextRange) => readonly Box[];

/** Pieces of a line that are closer than this, in pixels, get one box. Table cells stay apart. */
const JOIN_GAP = 6;
/** Several screenfuls, which take a few milliseconds to lay out. */
const BLOCKS_AT_ONCE = 50;

/**
 * A page's text as DOM nodes, with the map between the two. The nodes never change once drawn:
 * spans are a layer over them. Laying out Japanese text is slow, so the blocks of a long page are
 * shown a few at a time, from the top.
 */
export class DrawnText {
  readonly root = document.createElement('div');
  private readonly source: string;
  /** In the order of both the text and the document. */
  private readonly runs: (TextRange & { node: Text })[] = [];
  private readonly blocks: { element: HTMLElement; start: number }[] = [];
  private shownBlocks = BLOCKS_AT_ONCE;

  constructor(source: string) {
    this.source = source;
  }

  /** Appends a stretch of the text, which must follow all that has been written. */
  write(parent: HTMLElement, { start, end }: TextRange): void {
    if (start >= end) return;
    const node = parent.appendChild(new Text(this.source.slice(start, end)));
    this.runs.push({ start, end, node });
  }

  /** Notes an element that starts at an index, in the order of the text. */
  addBlock(element: HTMLElement, start: number): void {
    if (this.blocks.push({ element, start }) > this.shownBlocks) element.hidden = true;
  }

  /** Where the text that is not shown yet begins. Infinity once all of it is shown. */
  get shownEnd(): number {
    return this.blocks.at(this.shownBlocks)?.start ?? Infinity;
  }

  /** Shows the text up to an index, and some more. */
  showPast(index: number): void {
    const { blocks } = this;
    const wanted = bisect(blocks.length, (nth) => blocks[nth].start > index) + BLOCKS_AT_ONCE;
    for (const { element } of blocks.slice(this.shownBlocks, wanted)) element.hidden = false;
    this.shownBlocks = Math.max(this.shownBlocks, wanted);
  }

  /** Where the first text starts that reaches below a height of the window. */
  indexBelow(y: number): TextIndex {
    const piece = new Range();
    const run = this.runs.find(({ node }) => {
      piece.selectNodeContents(node);
      return piece.getBoundingClientRect().bottom > y;
    });
    return run?.start ?? (0 as TextIndex);
  }

  /** The part of the text that a DOM range covers, which may be empty. */
  rangeOf(selected: Range): TextRange {
    const { runs } = this;
    const isAfterStart = (nth: number): boolean =>
      selected.comparePoint(runs[nth].node, runs[nth].node.length) >= 0;
    const first = runs[bisect(runs.length, isAfterStart)];
    const last =
      runs[bisect(runs.length, (nth) => selected.comparePoint(runs[nth].node, 0) > 0) - 1];
    if (!first || !last) return { start: 0 as TextIndex, end: 0 as TextIndex };
    const start = first.start + (first.node === selected.startContainer ? selected.startOffset : 0);
    const end = last.node === selected.endContainer ? last.start + selected.endOffset : last.end;
    return { start: start as TextIndex, end: end as TextIndex };
  }

  /** The place between characters that is nearest to a point of the window. */
  indexAt(x: number, y: number): TextIndex | undefined {
    const caret = document.caretPositionFromPoint(x, y);
    if (!caret || !this.root.contains(caret.offsetNode)) return undefined;
    const point = new Range();
    point.setStart(caret.offsetNode, caret.offset);
    return this.rangeOf(point).end;
  }

  /** Measures each range once, so take a new one whenever the text has moved. */
  measurer(): Measure {
    const known = new Map<number, Box[]>();
    // The document keeps every live Range up to date until it is collected, so one serves for all.
    const piece = new Range();
    return (range) => {
      if (range.end > this.shownEnd) return [];
      const key = range.start * (this.source.length + 1) + range.end;
      let boxes = known.get(key);
      if (!boxes) known.set(key, (boxes = this.measure(range, piece)));
      return boxes;
    };
  }

  private measure({ start, end }: TextRange, piece: Range): Box[] {
    const { runs } = this;
    const { x, y } = this.root.getBoundingClientRect();
    const boxes: Box[] = [];
    const first = bisect(runs.length, (nth) => runs[nth].end > start);
    for (let nth = first; nth < runs.length && runs[nth].start < end; nth++) {
      const run = runs[nth];
      piece.setStart(run.node, Math.max(start, run.start) - run.start);
      piece.setEnd(run.node, Math.min(end, run.end) - run.start);
      for (const { left, right, top, bottom, width } of piece.getClientRects()) {
        if (width === 0) continue;
        addBox(boxes, { left: left - x, right: right - x, top: top - y, bottom: bottom - y });
      }
    }
    return boxes;
  }
}

function addBox(boxes: Box[], box: Box): void {
  const last = boxes.at(-1);
  const sameLine = last && box.top < last.bottom && last.top < box.bottom;
  if (sameLine && Math.abs(box.left - last.right) < JOIN_GAP) {
    last.right = box.right;
    last.top = Math.min(last.top, box.top);
    last.bottom = Math.max(last.bottom, box.bottom);
  } else {
    boxes.push(box);
  }
}
