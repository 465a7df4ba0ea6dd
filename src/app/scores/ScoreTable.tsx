import type { ReactNode } from 'react';
import type { Score, Scores } from '../../extract/score.ts';
import { attributeLabel } from '../../jobs/attributes.ts';
import type { Intervals } from '../../jobs/score.ts';
import type { Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { formatCount, formatInterval, formatScore } from '../ui/format.ts';
import { MEASURES } from './describe.ts';
import styles from './scores.module.css';

interface Props {
  /** Gives attributes the names that people call them by. */
  readonly category?: Category;
  readonly scores: Scores;
  readonly intervals: Intervals | undefined;
  readonly caption?: string;
}

const COLUMNS = ['precision', 'recall', 'f1'] as const;

/** Each score is a figure and a bar, so that the table is also the chart. */
export function ScoreTable({ category, scores, intervals, caption }: Props): ReactNode {
  const text = useText();
  const { micro, macro } = scores;
  return (
    <table className={`table ${styles.scores}`}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          <th>{text({ en: 'Attribute', ja: '属性' })}</th>
          {COLUMNS.map((measure) => (
            <th key={measure}>{text(MEASURES[measure])}</th>
          ))}
          <td />
          <th className="number">{text({ en: 'Support', ja: '正解数' })}</th>
        </tr>
      </thead>
      <tbody className="averages">
        <Row
          name={text({ en: 'Micro average', ja: 'マイクロ平均' })}
          {...micro}
          interval={intervals?.micro}
        />
        <Row
          name={text({ en: 'Macro average', ja: 'マクロ平均' })}
          {...macro}
          interval={intervals?.macro}
        />
      </tbody>
      <tbody>
        {scores.attributes
          .toSorted((a, b) => b.support - a.support)
          .map((score) => (
            <Row
              key={score.attribute}
              name={category ? attributeLabel(category, score.attribute) : score.attribute}
              {...score}
            />
          ))}
      </tbody>
    </table>
  );
}

interface RowProps extends Score {
  readonly name: string;
  readonly support?: number;
  readonly interval?: readonly [number, number];
}

function Row(row: RowProps): ReactNode {
  const text = useText();
  return (
    <tr>
      <th scope="row">{row.name}</th>
      {COLUMNS.map((measure) => (
        <td key={measure} className={styles.measure} data-measure={measure}>
          <div>
            {formatScore(row[measure])}
            <span className={styles.bar}>
              <span style={{ width: `${row[measure] * 100}%` }} />
            </span>
          </div>
        </td>
      ))}
      <td className={`muted ${styles.interval}`} aria-hidden={!row.interval}>
        {row.interval &&
          `${text({ en: '95% interval', ja: '95% 区間' })} ${formatInterval(row.interval)}`}
      </td>
      <td className="number">{row.support !== undefined && formatCount(row.support)}</td>
    </tr>
  );
}
