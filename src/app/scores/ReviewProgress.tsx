import { useMemo, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { attributesInUse, labelOf } from '../../jobs/attributes.ts';
import { emptyTally, FATES, type Fate, type Tally } from '../../review/progress.ts';
import { useText } from '../i18n/index.ts';
import { useIsBusy } from '../jobs/state.ts';
import { useTask } from '../jobs/use-task.ts';
import { Failure } from '../ui/Failure.tsx';
import { Figures } from '../ui/Figures.tsx';
import { formatCount } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import type { ViewProps } from '../workspace/view-props.ts';
import styles from './scores.module.css';

const FATE_NAMES: Record<Fate, Message> = {
  accepted: { en: 'Accepted', ja: '採用' },
  corrected: { en: 'Corrected', ja: '修正して採用' },
  rejected: { en: 'Rejected', ja: '却下' },
  open: { en: 'Open', ja: '未確認' },
  added: { en: 'Added by hand', ja: '手動で追加' },
};
const COUNTING = '…';

export function ReviewProgress({ category, pages, model }: Omit<ViewProps, 'route'>): ReactNode {
  const text = useText();
  const { name } = category;
  // Whose suggestions are open changes with the model, and how many when a prediction ends.
  const [modelId, isPredicting] = [model?.id, useIsBusy('prediction')];
  const request = useMemo(
    () => ({ category: name, modelId, isPredicting }),
    [name, modelId, isPredicting],
  );
  const { value, failure } = useTask('reviewProgress', request);

  const [done, targets] = useMemo(() => {
    const ids = pages.filter(({ role }) => role === 'target').map(({ id }) => id);
    const finished = new Set(value?.done);
    return [ids.filter((id) => finished.has(id)).length, ids.length].map(formatCount);
  }, [pages, value]);
  const rows = attributesInUse(category).map((attribute) => ({
    attribute,
    tally: value?.attributes.get(attribute.name) ?? emptyTally(),
  }));
  const total = (fate: Fate): string =>
    value ? formatCount(rows.reduce((sum, { tally }) => sum + tally[fate], 0)) : COUNTING;

  return (
    <Section
      title={text({ en: 'Review progress', ja: '確認の進み具合' })}
      intro={text({
        en: 'The pages that are done, and what has become of the suggestions.',
        ja: '完了したページと、候補の確認状況です。',
      })}
    >
      <Failure cause={failure} />
      <Figures
        figures={[
          [
            text({ en: 'Targets done', ja: '完了した対象ページ' }),
            value ? `${done}/${targets}` : COUNTING,
          ],
          ...FATES.map((fate) => [text(FATE_NAMES[fate]), total(fate)] as const),
        ]}
      />
      <details className={styles.details}>
        <summary>{text({ en: 'By attribute', ja: '属性ごとの内訳' })}</summary>
        <table className="table">
          <thead>
            <tr>
              <th>{text({ en: 'Attribute', ja: '属性' })}</th>
              <th>{text({ en: 'Suggestions reviewed', ja: '確認済みの候補' })}</th>
              {FATES.map((fate) => (
                <th key={fate} className="number">
                  {text(FATE_NAMES[fate])}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {value &&
              rows.map(({ attribute, tally }) => (
                <tr key={attribute.name}>
                  <th scope="row">{labelOf(attribute)}</th>
                  <td className={styles.reviewed}>
                    <Reviewed tally={tally} />
                  </td>
                  {FATES.map((fate) => (
                    <td key={fate} className="number">
                      {formatCount(tally[fate])}
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </details>
    </Section>
  );
}

function Reviewed({ tally: { accepted, corrected, rejected, open } }: { tally: Tally }): ReactNode {
  const settled = accepted + corrected + rejected;
  if (settled + open === 0) return null;
  const share = `${Math.floor((100 * settled) / (settled + open))}%`;
  return (
    <span className={styles.bar} role="img" aria-label={share} title={share}>
      <span style={{ width: share }} />
    </span>
  );
}
