import { useLayoutEffect, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import type { Page } from '../../corpus/page.ts';
import { drawArticle, drawLines } from './draw.ts';
import type { DrawnText, Measure } from './drawn-text.ts';

export interface Drawing {
  readonly drawn: DrawnText;
  readonly measure: Measure;
  readonly width: number;
}

/** Draws a page into `host`, and gives a new value whenever its text has been laid out. */
export function useDrawing(
  host: RefObject<HTMLElement | null>,
  page: Page,
  plainLines: boolean,
): Drawing | undefined {
  const [drawing, setDrawing] = useState<Drawing>();
  useLayoutEffect(() => {
    const drawn = page.layout && !plainLines ? drawArticle(page, page.layout) : drawLines(page);
    host.current!.replaceChildren(drawn.root);
    let last: (Drawing & { shownEnd: number; lineHeight: string }) | undefined;
    // Observers run between layout and paint, so the spans are never a frame behind their text.
    const observer = new ResizeObserver(() => {
      const { shownEnd, root } = drawn;
      const width = root.clientWidth;
      const { lineHeight } = getComputedStyle(root);
      const hasOnlyGrown =
        last?.width === width && last.lineHeight === lineHeight && last.shownEnd < shownEnd;
      const measure = hasOnlyGrown ? last!.measure : drawn.measurer();
      last = { drawn, measure, width, shownEnd, lineHeight };
      flushSync(() => setDrawing(last));
    });
    observer.observe(drawn.root);

    let frame: number;
    const showMore = (): void => {
      drawn.showPast(drawn.shownEnd);
      if (drawn.shownEnd < Infinity) frame = requestAnimationFrame(showMore);
    };
    frame = requestAnimationFrame(() => (frame = requestAnimationFrame(showMore)));
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [host, page, plainLines]);
  return drawing;
}
