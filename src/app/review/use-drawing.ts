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
    // Observers run between layout and paint, so the spans are never a frame behind their text.
    const observer = new ResizeObserver(() =>
      flushSync(() =>
        setDrawing({ drawn, measure: drawn.measurer(), width: drawn.root.clientWidth }),
      ),
    );
    observer.observe(drawn.root);
    return () => observer.disconnect();
  }, [host, page, plainLines]);
  return drawing;
}
