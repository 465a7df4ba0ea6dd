import type { ReactNode } from 'react';
import type { CurvePoint } from '../../extract/fit.ts';
import { useText } from '../i18n/index.ts';
import { formatScore } from '../ui/format.ts';
import styles from './Curves.module.css';

interface Props {
  readonly curve: readonly CurvePoint[];
  /** Small enough for the status bar, with only the latest figures. */
  readonly compact?: boolean;
}

/** The loss, and the validation F1 if pages are held out, by epoch. */
export function Curves({ curve, compact = false }: Props): ReactNode {
  const text = useText();
  const losses = curve.filter(({ loss }) => loss > 0);
  const logs = losses.map(({ loss }) => Math.log(loss));
  const [low, high] = [Math.min(...logs), Math.max(...logs)];
  const shared = { compact, epochs: curve.at(-1)?.epoch ?? 0 };
  return (
    <div className={compact ? styles.compact : styles.curves}>
      <Line
        {...shared}
        name={text({ en: 'Loss', ja: '損失' })}
        scale={text({ en: 'log scale', ja: '対数目盛' })}
        points={losses.map(({ epoch, loss }, nth) => ({
          epoch,
          height: high > low ? (logs[nth] - low) / (high - low) : 1,
          figure: loss.toPrecision(3),
        }))}
      />
      <Line
        {...shared}
        name={text({ en: 'Validation F1', ja: '検証 F1' })}
        scale="0–1"
        points={curve.flatMap(({ epoch, f1 }) =>
          f1 === undefined ? [] : { epoch, height: f1, figure: formatScore(f1) },
        )}
      />
    </div>
  );
}

interface LineProps {
  readonly name: string;
  readonly scale: string;
  /** Heights run from 0 to 1. */
  readonly points: readonly { epoch: number; height: number; figure: string }[];
  readonly epochs: number;
  readonly compact: boolean;
}

function Line({ name, scale, points, epochs, compact }: LineProps): ReactNode {
  const text = useText();
  if (points.length === 0) return null;
  const places = points.map(({ epoch, height }) => `${epoch / epochs},${1 - height}`);
  const reached = Number(epochs.toFixed(1));
  return (
    <figure aria-label={name}>
      <figcaption>
        <span className="muted">{name}</span>{' '}
        <strong>
          {!compact && `${points[0].figure} → `}
          {points.at(-1)!.figure}
        </strong>
      </figcaption>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
        <polyline points={places.join(' ')} />
        <path d={`M${places.at(-1)}h0`} />
      </svg>
      {!compact && (
        <p className="muted">
          <span>{scale}</span>
          {text({ en: `Epoch ${reached}`, ja: `エポック ${reached}` })}
        </p>
      )}
    </figure>
  );
}
