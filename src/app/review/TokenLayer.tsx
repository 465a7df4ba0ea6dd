import type { ReactNode } from 'react';
import { bisect, type Range } from '../../corpus/offsets.ts';
import { taggedTokens } from '../../review/token-tags.ts';
import { boxStyle } from './MarkLayer.tsx';
import styles from './marks.module.css';
import { hueStyle } from './marks.ts';
import type { Drawing } from './use-drawing.ts';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  /** Of the numbered lines. */
  readonly drawing: Drawing;
  readonly band: Range<number>;
}

/** Tokens and their O/B/I tags: those of the selected span's attribute, or else of all on show. */
export function TokenLayer({ review, drawing, band }: Props): ReactNode {
  const { page, visible, selected, hues } = review;
  const spans = visible.filter(
    ({ status, attribute }) =>
      status !== 'rejected' && attribute === (selected?.attribute ?? attribute),
  );
  const lines = [...drawing.drawn.root.children] as HTMLElement[];
  const firstBelow = (y: number): number =>
    bisect(lines.length, (nth) => Boolean(lines[nth].hidden) || lines[nth].offsetTop > y);
  const tokens = lines
    .slice(Math.max(firstBelow(band.start) - 1, 0), firstBelow(band.end))
    .flatMap(({ dataset }) => taggedTokens(page, Number(dataset.line), spans));

  return (
    <div className={styles.layer} aria-hidden>
      {tokens.map(({ range, tag, attribute }, nth) => {
        const box = drawing.measure(range).at(0);
        if (!box || box.bottom < band.start || box.top > band.end) return null;
        const style = { ...boxStyle(box), ...hueStyle(hues.get(attribute ?? '')) };
        return <div key={nth} className={styles.token} data-tag={tag} style={style} />;
      })}
    </div>
  );
}
