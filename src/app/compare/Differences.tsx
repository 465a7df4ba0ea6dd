import type { ReactNode } from 'react';
import type { Page } from '../../corpus/page.ts';
import type { Message } from '../../corpus/problem.ts';
import type { Span } from '../../corpus/span.ts';
import type { ErrorKind, Pair } from '../../extract/errors.ts';
import type { Category } from '../../jobs/store.ts';
import { choiceOf, type Choice } from '../../review/agreement.ts';
import type { Verdicts } from '../../review/settle.ts';
import { Chip } from '../deciding/Chip.tsx';
import shared from '../deciding/deciding.module.css';
import { LongList } from '../deciding/LongList.tsx';
import { useText } from '../i18n/index.ts';
import styles from './compare.module.css';
import { DIFFERENCE_NAMES, SIDES, type Sides } from './sets.ts';

interface Props {
  readonly category: Category;
  readonly page: Page;
  readonly sides: Sides;
  readonly differences: readonly Pair[];
  readonly isKept: Verdicts;
  readonly at: number;
  readonly onChoose: (index: number) => void;
}

const ROW_HEIGHT = 76;
const CHOICE_NAMES: Record<Choice, Message> = {
  a: { en: 'A taken', ja: 'A を採用' },
  b: { en: 'B taken', ja: 'B を採用' },
  both: { en: 'Both kept', ja: '両方を採用' },
  neither: { en: 'Neither', ja: 'どちらも却下' },
};

/** The names of the two sets, and what each says at every difference of a page. */
export function Differences(props: Props): ReactNode {
  const { category, page, sides, differences, isKept, at, onChoose } = props;
  const text = useText();
  const says = (letter: string, span: Span | undefined): ReactNode => {
    const range = span && page.text.indexes(span);
    const quote = range && page.text.slice(range);
    return (
      <span className={styles.says} title={quote}>
        <b>{letter}</b> {span ? <Chip category={category} attribute={span.attribute} /> : '—'}{' '}
        <span lang="ja">{quote}</span>
      </span>
    );
  };
  return (
    <>
      <dl className={styles.legend}>
        {SIDES.map((side) => (
          <div key={side} data-side={side}>
            <dt>{side.toUpperCase()}</dt>
            <dd title={text(sides[side].name)}>{text(sides[side].name)}</dd>
          </div>
        ))}
      </dl>
      {differences.length === 0 && (
        <p className="muted">
          {text({ en: 'The two agree on this page.', ja: 'このページでは両者が一致しています。' })}
        </p>
      )}
      <LongList
        label={text({ en: 'Differences', ja: '相違' })}
        items={differences}
        rowHeight={ROW_HEIGHT}
        current={at}
      >
        {(pair, index) => {
          const choice = choiceOf(pair, isKept);
          return (
            <button
              className={shared.row}
              aria-current={index === at}
              onClick={() => onChoose(index)}
            >
              <small className={styles.pageFigures}>
                {text(DIFFERENCE_NAMES[pair.kind as ErrorKind])}{' '}
                {choice && <span className={styles.settled}>✓ {text(CHOICE_NAMES[choice])}</span>}
              </small>
              {says('A', pair.answer)}
              {says('B', pair.predicted)}
            </button>
          );
        }}
      </LongList>
    </>
  );
}
