import { useState, type ReactNode } from 'react';
import type { TextRange } from '../../corpus/offsets.ts';
import { spanKey } from '../../corpus/span.ts';
import { completions } from '../../review/candidates.ts';
import { tidyRange } from '../../review/edges.ts';
import { findFolded, foldText } from '../../review/fold.ts';
import { snippetOf } from '../../review/snippet.ts';
import { useText } from '../i18n/index.ts';
import { Snippet } from '../snippet/Snippet.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { Combobox } from './Combobox.tsx';
import styles from './picker.module.css';
import type { Review } from './use-review.ts';

/** Few, so that the text as it was typed is never far down the list. */
const MOST_COMPLETIONS = 3;
const MOST_LISTED = 30;
const SNIPPET_REACH = 8;

interface Found {
  readonly query: string;
  /** The model's completions, then the matches from the cursor onwards and round. */
  readonly ranges: readonly TextRange[];
  readonly completed: number;
  readonly matches: number;
  readonly active: number;
}

/** Reaches text by typing its beginning, and goes on to the picker. */
export function Finder({ review }: { readonly review: Review }): ReactNode {
  const { page, setDraft } = review;
  const text = useText();
  const [from] = useState(review.startIndex);
  const [found, setFound] = useState(() => find(review, '', from));
  const { query, ranges, completed, matches, active } = found;
  const show = (next: Found): void => {
    setFound(next);
    setDraft(next.ranges[next.active]);
  };

  return (
    <div className={styles.finder} role="search">
      <Combobox
        label={text({ en: 'Text to find', ja: '探す文字列' })}
        placeholder={text({ en: 'Type how the value begins', ja: '値の最初の文字を入力' })}
        query={query}
        onQuery={(typed) => show(find(review, typed, from))}
        options={ranges.map((range, nth) => ({
          'data-range': `${range.start}-${range.end}`,
          children: (
            <>
              <Snippet
                snippet={{
                  ...snippetOf(page, page.text.positions(range), SNIPPET_REACH),
                  headings: [],
                }}
              />
              {nth < completed && (
                <small className="badge">{text({ en: 'model', ja: 'モデル' })}</small>
              )}
            </>
          ),
        }))}
        isBusy={!review.candidates}
        active={active}
        onActive={(nth) => show({ ...found, active: nth })}
        onTake={(nth) => review.startAdding(ranges[nth])}
        onClose={() => {
          review.setOverlay(undefined);
          setDraft(undefined);
        }}
      />
      <p className={styles.footer} role="status">
        {text(
          query && matches === 0
            ? { en: 'Not found in this view.', ja: 'この表示の中には見つかりません。' }
            : {
                en: `${query && `${counted(matches, 'place')}. `}↑ ↓ choose, Enter labels.`,
                ja: `${query && `${formatCount(matches)} 件。`}↑ ↓ で選び、Enter で属性を付けます。`,
              },
        )}
      </p>
    </div>
  );
}

function find({ page, shows, candidates, marks }: Review, query: string, from: number): Found {
  const { source } = page.text;
  const matches = findFolded(source, foldText(query).trim())
    .map((range) => range as TextRange)
    .filter(shows);
  const marked = new Set(marks.map(({ key }) => key));
  const unmarked = candidates?.spans.filter((span) => !marked.has(spanKey(span))) ?? [];
  const likely = completions(unmarked, matches).slice(0, MOST_COMPLETIONS);
  const typed = [
    ...matches.filter(({ start }) => start >= from),
    ...matches.filter(({ start }) => start < from),
  ]
    .slice(0, MOST_LISTED)
    .flatMap((range) => tidyRange(source, range) ?? [])
    .filter(({ start, end }) => !likely.some((one) => one.start === start && one.end === end));
  const ranges = [...likely, ...typed];
  return {
    query,
    ranges,
    completed: likely.length,
    matches: matches.length,
    active: ranges.length > 0 ? 0 : -1,
  };
}
