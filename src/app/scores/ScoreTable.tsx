import type { ReactNode } from 'react';
import type { Score, Scores } from '../../extract/score.ts';
import type { Intervals } from '../../jobs/score.ts';
import { useText } from '../i18n/index.ts';
import { formatCount, formatInterval, formatScore } from '../ui/format.ts';
import styles from './scores.module.css';

interface Props {
  readonly scores: Scores;
  readonly intervals: Intervals | undefined;
  readonly caption?: string;
}

export function ScoreTable({ scores, intervals, caption }: Props): ReactNode {
  const text = useText();
  const { micro, macro } = scores;
  return (
    <table className={`table ${styles.scores}`}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          <th>{text({ en: 'Attribute', ja: '属性' })}</th>
          <th className="number">{text({ en: 'Precision', ja: '適合率' })}</th>
          <th className="number">{text({ en: 'Recall', ja: '再現率' })}</th>
          <th className="number">F1</th>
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
            <Row key={score.attribute} name={score.attribute} {...score} />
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
      <td className="number">{formatScore(row.precision)}</td>
      <td className="number">{formatScore(row.recall)}</td>
      <td className="number">{formatScore(row.f1)}</td>
      <td className={styles.bar} aria-hidden={!row.interval}>
        {row.interval ? (
          <span className="muted">
            {text({ en: '95% interval', ja: '95% 区間' })} {formatInterval(row.interval)}
          </span>
        ) : (
          <div>
            <div style={{ width: `${row.f1 * 100}%` }} />
          </div>
        )}
      </td>
      <td className="number">{row.support !== undefined && formatCount(row.support)}</td>
    </tr>
  );
}
