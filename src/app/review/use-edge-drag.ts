import { useEffect, useEffectEvent, useState, type PointerEvent as ReactPointerEvent } from 'react';
import type { TextRange } from '../../corpus/offsets.ts';
import { placeEdge, type Edge } from '../../review/edges.ts';
import type { DrawnText } from './drawn-text.ts';
import type { PlacedMark } from './marks.ts';

interface Drag {
  readonly key: string;
  readonly edge: Edge;
  /** From the pointer, which holds a knob above the text, down to the middle of the line. */
  readonly reach: number;
  readonly range: TextRange;
}

/** Resizing by a handle. The whole drag is one edit, made on release. */
export function useEdgeDrag(
  drawn: DrawnText | undefined,
  source: string,
  selected: PlacedMark | undefined,
  resize: ((range: TextRange) => void) | undefined,
): [Drag | undefined, (edge: Edge, event: ReactPointerEvent, lineMiddle: number) => void] {
  const [drag, setDrag] = useState<Drag>();

  const follow = useEffectEvent(({ type, clientX, clientY }: PointerEvent) => {
    if (!drag || drag.key !== selected?.key || type === 'pointercancel') return setDrag(undefined);
    const index = drawn!.indexAt(clientX, clientY + drag.reach);
    const moved = index !== undefined && placeEdge(source, drag.range, drag.edge, index);
    const range = moved || drag.range;
    if (type === 'pointermove') return setDrag({ ...drag, range });
    setDrag(undefined);
    resize?.(range);
  });

  const dragging = drag !== undefined;
  useEffect(() => {
    if (!dragging) return;
    const listening = new AbortController();
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
      addEventListener(type, (event) => follow(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, [dragging]);

  const grab = (edge: Edge, event: ReactPointerEvent, lineMiddle: number): void => {
    if (event.button !== 0) return;
    event.preventDefault();
    const reach = drawn!.root.getBoundingClientRect().top + lineMiddle - event.clientY;
    setDrag({ key: selected!.key, edge, reach, range: selected!.range });
  };
  return [drag?.key === selected?.key ? drag : undefined, grab];
}
