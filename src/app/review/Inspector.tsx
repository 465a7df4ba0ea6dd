import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';
import { counted, formatCount } from '../ui/format.ts';
import { CommandButton } from './CommandButton.tsx';
import type { Commands } from './commands.ts';
import { hueStyle, percent, placeMark, STATUS_NAMES, type PlacedMark } from './marks.ts';
import styles from './review.module.css';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly commands: Commands;
}

/** The selected span and what can be done to it. It has a fixed place, so it never covers text. */
export function Inspector({ review, commands }: Props): ReactNode {
  const text = useText();
  const { selected, hues } = review;
  const left = review.visible.filter(({ status }) => status === 'suggested').length;

  return (
    <section
      className={styles.inspector}
      aria-label={text({ en: 'Selected span', ja: '選択中のスパン' })}
    >
      <p className={styles.summary} aria-live="polite">
        {selected ? (
          <>
            <span className={styles.chip} style={hueStyle(hues.get(selected.attribute))} lang="ja">
              {selected.attribute}
            </span>
            <strong lang="ja">{selected.quote}</strong>
            <span className="muted">{story(selected, review).map(text).join(' · ')}</span>
          </>
        ) : (
          <span className="muted">
            {text({
              en: 'Select text to add a span, or click a span to change it.',
              ja: 'テキストを選択するとスパンを追加できます。スパンをクリックすると修正できます。',
            })}
          </span>
        )}
      </p>
      <div className={styles.controls}>
        {selected ? (
          <>
            <CommandButton command={commands.accept} primary />
            <CommandButton command={commands.reject} />
            <CommandButton command={commands.relabel} />
            <div className={styles.cluster}>
              <CommandButton command={commands.startLeft} icon="left" />
              {text({ en: 'Start', ja: '始点' })}
              <CommandButton command={commands.startRight} icon="right" />
              <CommandButton command={commands.endLeft} icon="left" />
              {text({ en: 'End', ja: '終点' })}
              <CommandButton command={commands.endRight} icon="right" />
            </div>
          </>
        ) : left > 0 ? (
          <>
            <CommandButton command={commands.nextSuggestion} primary />
            <CommandButton command={commands.acceptRest} />
          </>
        ) : (
          <CommandButton command={commands.nextSpan} />
        )}
        {left > 0 && (
          <div className={`${styles.cluster} ${styles.remaining}`}>
            {text({ en: counted(left, 'suggestion'), ja: `候補 ${formatCount(left)} 件` })}
            {selected && <CommandButton command={commands.previousSuggestion} icon="up" />}
            {selected && <CommandButton command={commands.nextSuggestion} icon="down" />}
          </div>
        )}
      </div>
    </section>
  );
}

/** A mark's status, and where it came from. */
function story(mark: PlacedMark, { page }: Review): Message[] {
  const { status, origin, original, confidence, start } = mark;
  const parts = [STATUS_NAMES[status]];
  if (origin === 'added') parts.push({ en: 'added here', ja: 'ここで追加' });
  if (origin === 'imported' && status !== 'imported') {
    parts.push({ en: 'imported label', ja: '取り込んだラベル' });
  }
  if (confidence !== undefined) {
    parts.push({ en: `confidence ${percent(confidence)}`, ja: `確信度 ${percent(confidence)}` });
  }
  if (original) {
    const { attribute, quote } = placeMark(page.text, { ...mark, ...original });
    parts.push({ en: `was ${attribute} “${quote}”`, ja: `変更前は ${attribute}「${quote}」` });
  }
  return [...parts, { en: `line ${start.line}`, ja: `行 ${start.line}` }];
}
