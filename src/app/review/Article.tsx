import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
} from 'react';
import { tidyRange } from '../../review/edges.ts';
import { useText } from '../i18n/index.ts';
import styles from './article.module.css';
import type { Box } from './drawn-text.ts';
import { MarkLayer } from './MarkLayer.tsx';
import { paintMarks } from './paint.ts';
import { Picker } from './Picker.tsx';
import { useDrawing } from './use-drawing.ts';
import { useEdgeDrag } from './use-edge-drag.ts';
import type { Review } from './use-review.ts';
import { deselect } from './view.ts';

/** Spans are painted this many pixels beyond the screen, and again after scrolling as far. */
const BAND = 500;
/** A span nearer than this to the pane's edge is scrolled to its middle. */
const SCROLL_MARGIN = 48;

/** The page's text, with its spans over it. */
export function Article({ review }: { readonly review: Review }): ReactNode {
  const { page, plainLines, visible, selected, selection, picking } = review;
  const text = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const drawing = useDrawing(host, page, plainLines);
  const drawn = drawing?.drawn;
  const [drag, grab] = useEdgeDrag(drawn, review);
  const [band, setBand] = useState(0);

  const reveal = useEffectEvent((opening: boolean) => {
    const pane = scroller.current!;
    const box = selected && drawing?.measure(selected.range)[0];
    if (box) scrollToBox(pane, box);
    else if (opening) pane.scrollTop = plainLines ? firstBodyLineTop(pane) : 0;
  });
  useLayoutEffect(() => reveal(true), [drawn]);
  useLayoutEffect(() => reveal(false), [selection]);

  // A selection that starts in the text can end anywhere in the window.
  const pressed = useRef(false);
  const release = useEffectEvent(({ clientX, clientY }: MouseEvent) => {
    if (!pressed.current || !drawing) return;
    pressed.current = false;
    const chosen = getSelection()!;
    const covered = chosen.isCollapsed ? undefined : drawing.drawn.rangeOf(chosen.getRangeAt(0));
    const range = covered && tidyRange(page.text.source, covered);
    if (range) {
      chosen.removeAllRanges();
      return review.startAdding(range);
    }
    const { x, y } = drawing.drawn.root.getBoundingClientRect();
    const hits = visible.filter((mark) =>
      drawing.measure(mark.range).some((box) => holds(box, clientX - x, clientY - y)),
    );
    // Each click goes on to the next span under the pointer.
    if (hits.length > 0) review.choose(hits[(hits.indexOf(selected!) + 1) % hits.length]);
    else deselect();
  });
  useEffect(() => {
    const listener = (event: MouseEvent): void => release(event);
    addEventListener('mouseup', listener);
    return () => removeEventListener('mouseup', listener);
  }, []);

  const marks = drag
    ? visible
        .map((mark) => (mark === selected ? { ...mark, range: drag.range } : mark))
        .sort((a, b) => a.range.start - b.range.start)
    : visible;
  const near = { start: (band - 1) * BAND, end: (band + 2) * BAND + screen.height };
  const pickingBoxes = (picking && drawing?.measure(picking.range)) ?? [];

  return (
    <div
      ref={scroller}
      className={styles.scroller}
      role="article"
      aria-label={text({ en: 'Article', ja: '記事' })}
      tabIndex={0}
      onScroll={(event) => setBand(Math.floor(event.currentTarget.scrollTop / BAND))}
    >
      <div className={styles.sheet}>
        <div
          ref={host}
          lang="ja"
          className={plainLines ? styles.lines : styles.article}
          onMouseDown={(event) => (pressed.current = event.button === 0)}
        />
        {drawing && (
          <MarkLayer
            painted={paintMarks(marks, drawing.measure, near, drawing.width)}
            hues={review.hues}
            selectedKey={selected?.key}
            draft={picking?.mark ? [] : pickingBoxes}
            dragging={drag !== undefined}
            onSelect={review.choose}
            onGrab={grab}
          />
        )}
        {picking && drawn && (
          <Picker review={review} picking={picking} origin={drawn.root} box={pickingBoxes.at(-1)} />
        )}
      </div>
    </div>
  );
}

function holds({ left, right, top, bottom }: Box, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom + 4;
}

function scrollToBox(pane: HTMLElement, box: Box): void {
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = pane;
  if (
    box.top < scrollTop + SCROLL_MARGIN ||
    box.bottom > scrollTop + clientHeight - SCROLL_MARGIN
  ) {
    pane.scrollTop = box.top - clientHeight * 0.4;
  }
  if (box.left < scrollLeft || box.left > scrollLeft + clientWidth - SCROLL_MARGIN) {
    pane.scrollLeft = box.left - clientWidth / 2;
  }
}

function firstBodyLineTop(pane: HTMLElement): number {
  const line = pane.querySelector<HTMLElement>('[data-line]:not([data-outside])');
  return (line?.offsetTop ?? 0) - SCROLL_MARGIN;
}
