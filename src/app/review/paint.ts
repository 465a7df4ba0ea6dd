import type { Range } from '../../corpus/offsets.ts';
import { assignLanes } from '../../review/lanes.ts';
import type { Box, Measure } from './drawn-text.ts';
import { statusSign, type PlacedMark } from './marks.ts';

// In pixels. The text's line height leaves room for the underlines and one row of labels.
const LANE_PITCH = 3.5;
const LANES_ROOM = 10;
const LABEL_FONT_SIZE = 10;
const LABEL_MAX_WIDTH = 160;
const LABEL_MIN_WIDTH = 44;
const LABEL_PADDING = 3;
const LABEL_GAP = 3;

export interface PaintedMark {
  readonly mark: PlacedMark;
  readonly boxes: readonly Box[];
  /** How far below the text its underline lies. */
  readonly drop: number;
  /** Missing where there is no room under the span. */
  readonly label?: {
    readonly name: string;
    readonly place: { readonly left: number; readonly top: number; readonly width: number };
  };
}

/** Places the underlines and labels of the marks within a band of the page, given in reading order. */
export function paintMarks(
  marks: readonly PlacedMark[],
  measure: Measure,
  band: Range<number>,
  pageWidth: number,
  names?: ReadonlyMap<string, string>,
): PaintedMark[] {
  const near = marks.filter(({ range }) =>
    measure(range).some(({ top, bottom }) => bottom > band.start && top < band.end),
  );
  const lanes = assignLanes(near.map(({ range }) => range));
  /** The last label under each line of the screen, and where its span starts. */
  const rows = new Map<number, { right: number; spanLeft: number }>();

  return near.map((mark, nth): PaintedMark => {
    const boxes = measure(mark.range);
    const pitch = Math.min(LANE_PITCH, LANES_ROOM / lanes[nth].lanes);
    const painted = { mark, boxes, drop: Math.round(lanes[nth].lane * pitch) };

    const [box] = boxes;
    const row = Math.round(box.bottom);
    const last = rows.get(row);
    const name = names?.get(mark.attribute) ?? mark.attribute;
    const wanted = labelWidth(`${name} ${statusSign(mark)}`);
    // Text beside a float can share a row with the float and come later, though it lies to the left.
    const free = last && last.spanLeft <= box.left ? last.right + LABEL_GAP : 0;
    const left = Math.max(Math.min(box.left, pageWidth - wanted), free);
    const width = Math.min(wanted, pageWidth - left);
    // Pushed past its span, a label would seem to name other text, unless it joins its span's others.
    const astray = left >= box.right && last?.spanLeft !== box.left;
    if (astray || width < Math.min(wanted, LABEL_MIN_WIDTH)) return painted;
    rows.set(row, { right: left + width, spanLeft: box.left });
    const top = box.bottom + Math.round(lanes[nth].lanes * pitch) - 2;
    return { ...painted, label: { name, place: { left, top, width } } };
  });
}

const labelWidths = new Map<string, number>();
let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** Measured on a canvas, which spares a layout for each label. */
function labelWidth(label: string): number {
  if (!labelWidths.has(label)) {
    ruler ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    ruler.font = `${LABEL_FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
    labelWidths.set(label, Math.ceil(ruler.measureText(label).width) + LABEL_PADDING);
  }
  return Math.min(labelWidths.get(label)!, LABEL_MAX_WIDTH);
}
