import { useMemo, type ReactNode, type SyntheticEvent } from 'react';
import { STEPS, thresholdCurve, type PageTrial } from '../../extract/threshold.ts';
import type { Manifest } from '../../model/manifest.ts';
import { changeParams } from '../browse/params.ts';
import { useText } from '../i18n/index.ts';
import { predictTargets } from '../jobs/prediction.ts';
import { showNote, startJob, useIsBusy } from '../jobs/state.ts';
import { MEASURES } from './describe.ts';
import styles from './threshold.module.css';

interface Props {
  readonly category: string;
  /** Null when a result set is scored. */
  readonly model: Manifest | null;
  readonly pages: readonly PageTrial[];
  /** Where the slider stands until it is moved. */
  readonly own: number;
  readonly threshold: number | undefined;
  readonly onDrag: (threshold: number) => void;
}

const LINES = ['precision', 'recall', 'f1'] as const;
const TICKS = [1, 0.75, 0.5, 0.25, 0];

/** The micro averages by threshold, over a slider that is the chart's axis. */
export function Threshold({ category, model, pages, own, threshold, onDrag }: Props): ReactNode {
  const text = useText();
  const isBusy = useIsBusy('files');
  const curve = useMemo(() => thresholdCurve(pages), [pages]);
  const at = threshold ?? own;
  const figure = at.toFixed(2);
  const later = model?.heldOut?.laterThreshold;
  const settle = ({ currentTarget }: SyntheticEvent<HTMLInputElement>): void => {
    if (threshold !== undefined) changeParams({ threshold: currentTarget.value });
  };

  return (
    <div className={styles.threshold}>
      <div className={styles.chart}>
        <div className={styles.ticks} aria-hidden>
          {TICKS.map((tick) => (
            <span key={tick}>{tick.toFixed(2)}</span>
          ))}
        </div>
        <svg
          role="img"
          aria-label={text({
            en: 'Precision, recall and F1 by threshold',
            ja: 'しきい値ごとの適合率・再現率・F1',
          })}
          viewBox="0 0 1 1"
          preserveAspectRatio="none"
        >
          <path className={styles.grid} d={TICKS.map((tick) => `M0 ${tick}H1`).join('')} />
          {LINES.map((measure) => (
            <polyline
              key={measure}
              className={styles[measure]}
              // Where nothing is right any more, precision is not low but undefined.
              points={curve
                .flatMap((score, step) =>
                  score.f1 > 0 ? `${step / STEPS},${1 - score[measure]}` : [],
                )
                .join(' ')}
            />
          ))}
          <path className={styles.marker} d={`M${at} 0V1`} />
        </svg>
        <input
          type="range"
          aria-label={text({ en: 'Threshold', ja: 'しきい値' })}
          min={0}
          max={1}
          step={1 / STEPS}
          value={at}
          onChange={({ target }) => onDrag(target.valueAsNumber)}
          onPointerUp={settle}
          onKeyUp={settle}
          onBlur={settle}
        />
        <div className={styles.axis} aria-hidden>
          {TICKS.toReversed().map((tick) => (
            <span key={tick}>{tick.toFixed(2)}</span>
          ))}
        </div>
      </div>
      <div className={styles.side}>
        <ul aria-hidden>
          {LINES.map((measure) => (
            <li key={measure}>
              <svg viewBox="0 0 24 2">
                <path className={styles[measure]} d="M0 1H24" />
              </svg>
              {text(MEASURES[measure])}
            </li>
          ))}
        </ul>
        <h3>
          {threshold === undefined
            ? text({ en: 'Threshold: as predicted', ja: 'しきい値: 予測時のまま' })
            : text({ en: `Threshold: ${figure}`, ja: `しきい値: ${figure}` })}
        </h3>
        <p className="muted">{text(threshold === undefined ? HOW_TO : OPTIMISTIC)}</p>
        {later !== undefined && (
          <p>
            {text({
              en: `The model now suggests from ${later.toFixed(2)} on.${threshold === undefined ? ' These scores are from before that choice.' : ''}`,
              ja: `現在のモデルは確信度 ${later.toFixed(2)} 以上を候補にします。${threshold === undefined ? '表示中のスコアは変更前のものです。' : ''}`,
            })}
          </p>
        )}
        {threshold !== undefined && (
          <div>
            {model?.method.kind === 'crf' && (
              <button
                className="button small"
                disabled={isBusy || threshold === later}
                onClick={() => apply(category, model.id, threshold)}
              >
                {text({ en: 'Use this threshold', ja: 'このしきい値を使う' })}
              </button>
            )}
            <button className="button quiet small" onClick={() => changeParams({ threshold: '' })}>
              {text({ en: 'Reset', ja: '元に戻す' })}
            </button>
          </div>
        )}
      </div>
    </div>
  );
}

const HOW_TO = {
  en: 'Move the slider to keep only the spans with at least that confidence.',
  ja: 'スライダーを動かすと、確信度がその値以上のスパンだけで採点します。',
};
const OPTIMISTIC = {
  en: 'A threshold that is chosen on these pages scores a little too well on them.',
  ja: 'これらのページを見て選んだしきい値では、スコアが実際よりやや高く出ます。',
};

function apply(category: string, modelId: string, threshold: number): Promise<void> {
  const figure = threshold.toFixed(2);
  return startJob('files', { en: 'Setting the threshold', ja: 'しきい値の変更' }, async (run) => {
    const hadPredicted = await run('applyThreshold', { category, modelId, threshold });
    // Suggestions belong to a model, so the copy would leave the targets bare.
    if (hadPredicted) void predictTargets(category);
    showNote({
      text: {
        en: `A copy of the model that suggests from ${figure} on is now current. The original is under Models.`,
        ja: `しきい値 ${figure} のコピーを現在のモデルにしました。元のモデルは「モデル」に残っています。`,
      },
    });
  });
}
