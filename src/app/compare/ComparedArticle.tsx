import { useMemo, type ReactNode } from 'react';
import type { Page } from '../../corpus/page.ts';
import { compareSpans, spanKey, type Span } from '../../corpus/span.ts';
import type { Pair } from '../../extract/errors.ts';
import { labelOf } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { isInArticle } from '../../review/article-parts.ts';
import { bareSpan, type Status } from '../../review/merge.ts';
import type { Verdicts } from '../../review/settle.ts';
import { huesOf } from '../deciding/Chip.tsx';
import { MarkedText } from '../review/MarkedText.tsx';
import { placeMark, type PlacedMark } from '../review/marks.ts';

interface Props {
  readonly category: Category;
  readonly page: Page;
  readonly pairs: readonly Pair[];
  /** What follows the attribute of a span that only the answers, or only the predictions, have. */
  readonly signs: readonly [string, string];
  /** With it, a span that people have dropped is struck out. */
  readonly isKept?: Verdicts;
  readonly focus: Span | undefined;
  readonly onFocus: (span: Span) => void;
}

/** Two sets of spans over one article: the first with solid lines, and the second with dashed. */
export function ComparedArticle(props: Props): ReactNode {
  const { category, page, pairs, signs, isKept, focus, onFocus } = props;
  const [first, second] = signs;
  const marks = useMemo(() => {
    const mark = (span: Span | undefined, status: Status, sign: string): PlacedMark[] => {
      if (!span) return [];
      const shown = isKept?.(span) === false ? 'rejected' : status;
      const plain = { ...bareSpan(span), key: spanKey(span), origin: 'imported' } as const;
      return [{ ...placeMark(page.text, { ...plain, status: shown }), sign }];
    };
    return pairs
      .flatMap(({ kind, answer, predicted }) =>
        kind === 'match'
          ? mark(answer, 'imported', '=')
          : [...mark(answer, 'accepted', first), ...mark(predicted, 'suggested', second)],
      )
      .sort(compareSpans);
  }, [page, pairs, first, second, isKept]);

  const focusKey = focus && spanKey(focus);
  const selected = marks.find(({ key }) => key === focusKey);
  const isOutside = Boolean(selected?.quote) && !isInArticle(page, selected!.range);
  return (
    <MarkedText
      {...{ page, marks, selected }}
      plainLines={!page.layout || isOutside}
      hues={huesOf(category)}
      names={new Map(category.attributes.map((known) => [known.name, labelOf(known)]))}
      selection={focusKey}
      onSelect={(mark) => mark && onFocus(mark)}
    />
  );
}
