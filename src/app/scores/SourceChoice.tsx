import type { ReactNode } from 'react';
import type { ResultSet } from '../../jobs/store.ts';
import type { Gold } from '../../jobs/audit/trials.ts';
import type { Manifest } from '../../model/manifest.ts';
import { changeParams } from '../browse/params.ts';
import { useText } from '../i18n/index.ts';
import styles from './scores.module.css';

interface Props {
  readonly model: Manifest | null;
  readonly results: readonly ResultSet[];
  /** Absent when the model is scored. */
  readonly result: ResultSet | undefined;
  readonly gold: Gold;
  /** Stored scores cannot be taken again on other gold. */
  readonly hasGold: boolean;
}

/** What is scored, and against what. */
export function SourceChoice({ model, results, result, gold, hasGold }: Props): ReactNode {
  const text = useText();
  return (
    <>
      {results.length > 0 && (
        <select
          className={`field ${styles.source}`}
          aria-label={text({ en: 'What to score', ja: '採点の対象' })}
          value={result?.id ?? ''}
          onChange={({ target }) => changeParams({ result: target.value, threshold: '' })}
        >
          {model && (
            <option value="">{text({ en: 'The current model', ja: '現在のモデル' })}</option>
          )}
          {results.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      {hasGold && (
        <select
          className="field"
          aria-label={text({ en: 'Gold labels', ja: '正解ラベル' })}
          value={gold}
          onChange={({ target }) => changeParams({ gold: target.value })}
        >
          <option value="corrected">{text({ en: 'Corrected gold', ja: '修正後の正解' })}</option>
          <option value="original">{text({ en: 'Original gold', ja: '元の正解' })}</option>
        </select>
      )}
    </>
  );
}
