import type { ReactNode } from 'react';
import type { OrderEstimate } from '../../workers/tasks.ts';
import type { TrainingOrder } from '../../workers/training-order.ts';
import { useLanguage, useText } from '../i18n/index.ts';
import { predictCommand, trainCommand } from '../jobs/commands.ts';
import { FASTER_WAYS, LONG_SECONDS, TerminalCommands } from '../jobs/FasterWays.tsx';
import { formatBytes, formatDuration } from '../ui/format.ts';
import { PRESETS } from './presets.ts';
import { choosePreset } from './train-form.ts';
import styles from './TrainDialog.module.css';
import type { Estimates } from './use-estimates.ts';

interface CostsProps {
  readonly estimate: OrderEstimate;
  readonly targets: number;
}

/** What a choice takes on this device. */
export function Costs({ estimate, targets }: CostsProps): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { trainingSeconds, predictionSecondsPerPage, memoryBytes, downloadBytes, fits } = estimate;
  const cost = (name: string, value: string, isHigh = false): ReactNode => (
    <span className={isHigh ? styles.high : undefined}>
      <span className="muted">{name}</span> <b>{value}</b>
    </span>
  );
  const time = (name: string, seconds: number): ReactNode =>
    cost(name, formatDuration(seconds, language), seconds > LONG_SECONDS);
  return (
    <>
      {time(text({ en: 'Training', ja: '学習' }), trainingSeconds)}
      {targets > 0 &&
        time(
          text({ en: 'Predicting targets', ja: '全対象ページの予測' }),
          targets * predictionSecondsPerPage,
        )}
      {cost(text({ en: 'Memory', ja: 'メモリ' }), formatBytes(memoryBytes), !fits)}
      {cost(
        text({ en: 'Download', ja: 'ダウンロード' }),
        downloadBytes ? formatBytes(downloadBytes) : text({ en: 'none', ja: 'なし' }),
      )}
    </>
  );
}

interface AdviceProps extends CostsProps {
  readonly category: string;
  readonly order: TrainingOrder;
  readonly estimates: Estimates;
}

/** For a choice that will not fit, or that takes over an hour: a lighter one, and the terminal. */
export function Advice({ category, order, estimate, estimates, targets }: AdviceProps): ReactNode {
  const text = useText();
  const isFine = (one: OrderEstimate | undefined): boolean =>
    one?.fits === true &&
    Math.max(one.trainingSeconds, targets * one.predictionSecondsPerPage) <= LONG_SECONDS;
  if (isFine(estimate)) return null;

  const lighter =
    (['balanced', 'fast'] as const).find((row) => isFine(estimates[row])) ??
    (estimate === estimates.quick ? undefined : 'quick');
  const name = lighter && text(PRESETS[lighter].title);
  const [need, have] = [estimate.memoryBytes, estimate.availableBytes].map(formatBytes);
  return (
    <section className={`notice ${styles.advice}`} aria-label={text(FASTER_WAYS)}>
      <header>
        <strong className={styles.high}>
          {text(
            estimate.fits
              ? {
                  en: 'This would take over an hour here.',
                  ja: 'この端末では 1 時間以上かかります。',
                }
              : {
                  en: `This will not fit: it needs about ${need}, and the browser can use ${have}.`,
                  ja: `メモリが足りません。約 ${need} 必要ですが、ブラウザが使えるのは ${have} です。`,
                },
          )}
        </strong>
        {lighter && (
          <button type="button" className="button small" onClick={() => choosePreset(lighter)}>
            {text({ en: `Switch to ${name}`, ja: `「${name}」に切り替える` })}
          </button>
        )}
      </header>
      <TerminalCommands commands={[trainCommand(category, order), predictCommand(category)]} />
    </section>
  );
}
