import type { CSSProperties, PointerEvent, ReactNode } from 'react';
import type { Edge } from '../../review/edges.ts';
import type { Box } from './drawn-text.ts';
import styles from './marks.module.css';
import { hueStyle, statusSign, type PlacedMark } from './marks.ts';
import type { PaintedMark } from './paint.ts';

interface Props {
  readonly painted: readonly PaintedMark[];
  readonly hues: ReadonlyMap<string, number>;
  readonly selectedKey?: string;
  /** Text that waits for its attribute. */
  readonly draft: readonly Box[];
  readonly dragging: boolean;
  readonly onSelect: (mark: PlacedMark) => void;
  /** `lineMiddle` is the height of the edge's line, from the layer's top. Without it there are no handles. */
  readonly onGrab?: (edge: Edge, event: PointerEvent, lineMiddle: number) => void;
}

/** The spans over the text. It is for eyes and the mouse: the side pane lists the same spans. */
export function MarkLayer(props: Props): ReactNode {
  const { painted, hues, selectedKey, draft, dragging, onSelect, onGrab } = props;

  const handle = (edge: Edge, box: Box): ReactNode =>
    onGrab && (
      <div
        className={styles.handle}
        data-edge={edge}
        style={{
          ...boxStyle(box),
          left: edge === 'start' ? box.left : box.right,
          width: undefined,
        }}
      >
        <div onPointerDown={(event) => onGrab(edge, event, (box.top + box.bottom) / 2)} />
      </div>
    );

  return (
    <div className={styles.layer} data-dragging={dragging || undefined} aria-hidden>
      {painted.map(({ mark, boxes, drop, label }) => (
        <div
          key={mark.key}
          className={styles.mark}
          style={hueStyle(hues.get(mark.attribute))}
          data-attribute={mark.attribute}
          data-quote={mark.quote}
          data-status={mark.status}
          data-selected={mark.key === selectedKey || undefined}
        >
          {boxes.map((box, nth) => (
            <div
              key={nth}
              className={styles.box}
              data-box
              style={{ ...boxStyle(box), '--drop': `${drop}px` } as CSSProperties}
            />
          ))}
          {label && (
            <div
              className={styles.label}
              style={label.place}
              data-label
              onClick={() => onSelect(mark)}
            >
              <span>{label.name}</span>
              {statusSign(mark)}
            </div>
          )}
          {mark.key === selectedKey && handle('start', boxes[0])}
          {mark.key === selectedKey && handle('end', boxes.at(-1)!)}
        </div>
      ))}
      {draft.map((box, nth) => (
        <div key={nth} className={styles.draft} data-draft style={boxStyle(box)} />
      ))}
    </div>
  );
}

export function boxStyle({ left, right, top, bottom }: Box): CSSProperties {
  return { left, top, width: right - left, height: bottom - top };
}
