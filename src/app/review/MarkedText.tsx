import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from 'react';
import type { Range, TextIndex, TextRange } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import { tidyRange } from '../../review/edges.ts';
import { useText } from '../i18n/index.ts';
import styles from './article.module.css';
import type { Box } from './drawn-text.ts';
import { MarkLayer } from './MarkLayer.tsx';
import type { PlacedMark } from './marks.ts';
import { paintMarks } from './paint.ts';
import { useDrawing, type Drawing } from './use-drawing.ts';
import { useEdgeDrag } from './use-edge-drag.ts';

export interface TextPane {
  /** Where the text on screen begins. */
  topIndex(): TextIndex;
  /** Lets the arrow and page keys scroll it. */
  focus(): void;
}

interface Props {
  readonly page: Page;
  readonly plainLines: boolean;
  /** Leaves room above each line, for tags. */
  readonly roomy?: boolean;
  /** In reading order. */
  readonly marks: readonly PlacedMark[];
  readonly hues: ReadonlyMap<string, number>;
  /** What labels call each attribute, where that is not its name. */
  readonly names?: ReadonlyMap<string, string>;
  readonly selected?: PlacedMark;
  /** Selected text that is no span yet. */
  readonly draft?: TextRange;
  /** Whenever it changes, the selected span is scrolled into view. */
  readonly selection: unknown;
  readonly onSelect: (mark: PlacedMark | undefined) => void;
  readonly onSelectText?: (range: TextRange) => void;
  /** Gives the selected span handles. */
  readonly onResize?: (range: TextRange) => void;
  readonly ref?: Ref<TextPane>;
  /** Further layers. `band` is the heights of the page that are on screen or near it. */
  readonly children?: (drawing: Drawing, band: Range<number>) => ReactNode;
}

/** Spans are painted this many pixels beyond the screen, and again after scrolling as far. */
const BAND = 500;
/** A span nearer than this to the pane's edge is scrolled to its middle. */
const SCROLL_MARGIN = 48;

/** A page's text, with spans over it. */
export function MarkedText({ ref, ...props }: Props): ReactNode {
  const { page, plainLines, marks, selected, draft, selection, onSelect, onResize } = props;
  const text = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const drawing = useDrawing(host, page, plainLines);
  const drawn = drawing?.drawn;
  const [drag, grab] = useEdgeDrag(drawn, page.text.source, selected, onResize);
  const [band, setBand] = useState(0);

  useImperativeHandle(ref, () => ({
    topIndex: () =>
      drawn?.indexBelow(scroller.current!.getBoundingClientRect().top) ?? page.body.start,
    focus: () => scroller.current!.focus({ preventScroll: true }),
  }));

  const reveal = useEffectEvent((opening: boolean) => {
    const pane = scroller.current!;
    const range = draft ?? selected?.range;
    if (range || opening) drawn?.showPast(range?.end ?? page.body.start);
    const box = range && drawn?.measurer()(range)[0];
    // Text that has just been selected with the mouse is in sight, and must stay where it is.
    if (box) scrollToBox(pane, box, draft ? 0 : SCROLL_MARGIN);
    else if (opening) pane.scrollTop = plainLines ? firstBodyLineTop(pane) : 0;
  });
  useLayoutEffect(() => reveal(true), [drawn]);
  useLayoutEffect(() => reveal(false), [selection, draft, props.roomy]);

  // A selection that starts in the text can end anywhere in the window.
  const pressed = useRef(false);
  const release = useEffectEvent(({ clientX, clientY }: MouseEvent) => {
    if (!pressed.current || !drawing) return;
    pressed.current = false;
    const chosen = getSelection()!;
    const covered = chosen.isCollapsed ? undefined : drawing.drawn.rangeOf(chosen.getRangeAt(0));
    const range = covered && tidyRange(page.text.source, covered);
    if (range) {
      if (props.onSelectText) chosen.removeAllRanges();
      return props.onSelectText?.(range);
    }
    const { x, y } = drawing.drawn.root.getBoundingClientRect();
    const hits = marks.filter((mark) =>
      drawing.measure(mark.range).some((box) => holds(box, clientX - x, clientY - y)),
    );
    // Each click goes on to the next span under the pointer.
    onSelect(hits.at((hits.findIndex(({ key }) => key === selected?.key) + 1) % hits.length));
  });
  useEffect(() => {
    const listener = (event: MouseEvent): void => release(event);
    addEventListener('mouseup', listener);
    return () => removeEventListener('mouseup', listener);
  }, []);

  const near = useMemo(
    () => ({ start: (band - 1) * BAND, end: (band + 2) * BAND + screen.height }),
    [band],
  );
  const { names } = props;
  const painted = useMemo(() => {
    const shown = drag
      ? marks
          .map((mark) => (mark.key === drag.key ? { ...mark, range: drag.range } : mark))
          .sort((a, b) => a.range.start - b.range.start)
      : marks;
    return drawing ? paintMarks(shown, drawing.measure, near, drawing.width, names) : [];
  }, [marks, drag, drawing, near, names]);

  return (
    <div
      ref={scroller}
      className={styles.scroller}
      role="article"
      aria-label={text({ en: 'Article', ja: '記事' })}
      tabIndex={0}
      onScroll={(event) => setBand(Math.floor(event.currentTarget.scrollTop / BAND))}
    >
      <div className={styles.sheet} data-roomy={props.roomy || undefined}>
        <div
          ref={host}
          lang="ja"
          className={plainLines ? styles.lines : styles.article}
          onMouseDown={(event) => (pressed.current = event.button === 0)}
        />
        {drawing && (
          <MarkLayer
            painted={painted}
            hues={props.hues}
            selectedKey={selected?.key}
            draft={draft ? drawing.measure(draft) : []}
            dragging={drag !== undefined}
            onSelect={onSelect}
            onGrab={onResize && grab}
          />
        )}
        {drawing && props.children?.(drawing, near)}
      </div>
    </div>
  );
}

function holds({ left, right, top, bottom }: Box, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom + 4;
}

function scrollToBox(pane: HTMLElement, box: Box, margin: number): void {
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = pane;
  if (box.top < scrollTop + margin || box.bottom > scrollTop + clientHeight - margin) {
    pane.scrollTop = box.top - clientHeight * 0.4;
  }
  if (box.left < scrollLeft || box.left > scrollLeft + clientWidth - margin) {
    pane.scrollLeft = box.left - clientWidth / 2;
  }
}

function firstBodyLineTop(pane: HTMLElement): number {
  const line = pane.querySelector<HTMLElement>('[data-line]:not([data-outside])');
  return (line?.offsetTop ?? 0) - SCROLL_MARGIN;
}
