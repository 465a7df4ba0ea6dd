import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';
import { counted, formatCount } from '../ui/format.ts';
import { CommandButton } from './CommandButton.tsx';
import type { Commands } from './commands.ts';
import { hueStyle, percent, placeMark, STATUS_NAMES, type PlacedMark } from './marks.ts';
import styles from './review.module.css';
import type { Finishing } from './use-finishing.ts';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly commands: Commands;
  readonly finishing: Finishing;
}

/** The selected span and what can be done to it. It has a fixed place, so it never covers text. */
export function Inspector({ review, commands, finishing }: Props): ReactNode {
  const text = useText();
  const { page, selected, draft, hues, names } = review;
  const { moving, deciding, adding, edges, pages, general } = commands;
  const left = review.visible.filter(({ status }) => status === 'suggested').length;
  const edgeButtons = (
    <div className={`${styles.cluster} ${styles.edges}`}>
      <CommandButton command={edges.startLeft} icon="left" />
      {text({ en: 'Start', ja: '始点' })}
      <CommandButton command={edges.startRight} icon="right" />
      <CommandButton command={edges.endLeft} icon="left" />
      {text({ en: 'End', ja: '終点' })}
      <CommandButton command={edges.endRight} icon="right" />
    </div>
  );

  return (
    <section
      className={styles.inspector}
      aria-label={text({ en: 'Selected span', ja: '選択中のスパン' })}
    >
      <p className={styles.summary} aria-live="polite">
        {selected && (
          <span className={styles.chip} style={hueStyle(hues.get(selected.attribute))} lang="ja">
            {names.get(selected.attribute)}
          </span>
        )}
        {review.range && <strong lang="ja">{page.text.slice(review.range)}</strong>}
        <span className="muted">
          {selected ? story(selected, review).map(text).join(' · ') : text(draft ? DRAFT : NOTHING)}
        </span>
      </p>
      <div className={styles.controls}>
        {selected ? (
          <>
            <CommandButton command={deciding.accept} primary />
            <CommandButton command={deciding.reject} />
            <CommandButton command={deciding.label} />
            <CommandButton command={deciding.onPage} icon="copies" />
            {edgeButtons}
          </>
        ) : draft ? (
          <>
            <CommandButton command={deciding.label} primary />
            {edgeButtons}
          </>
        ) : left > 0 ? (
          <>
            <CommandButton command={moving.nextSuggestion} primary />
            <CommandButton command={deciding.acceptRest} />
          </>
        ) : (
          <>
            <CommandButton command={moving.nextSpan} />
            <CommandButton command={adding.nextWord} />
          </>
        )}
      </div>
      <div className={`${styles.cluster} ${styles.remaining}`}>
        {general.newer.enabled && <CommandButton command={general.newer} quiet />}
        {finishing.isDone && (
          <span className="badge accent">{text({ en: 'Done', ja: '完了' })}</span>
        )}
        {pages.reopen.enabled && <CommandButton command={pages.reopen} quiet />}
        {left > 0 && text({ en: counted(left, 'suggestion'), ja: `候補 ${formatCount(left)} 件` })}
        {left > 0 && selected && <CommandButton command={moving.previousSuggestion} icon="up" />}
        {left > 0 && selected && <CommandButton command={moving.nextSuggestion} icon="down" />}
      </div>
      <div className={styles.finish}>
        <CommandButton command={pages.finish} primary={left === 0 && !review.range} />
      </div>
    </section>
  );
}

const DRAFT = { en: 'Selected text, with no attribute yet', ja: '選択中のテキスト（属性なし）' };
const NOTHING = {
  en: 'Select text to add a span, or click a span to change it.',
  ja: 'テキストを選択するとスパンを追加できます。スパンをクリックすると修正できます。',
};

/** A mark's status, and where it came from. */
function story(mark: PlacedMark, { page, names }: Review): Message[] {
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
    const { quote } = placeMark(page.text, { ...mark, ...original });
    const attribute = names.get(original.attribute) ?? original.attribute;
    parts.push({ en: `was ${attribute} “${quote}”`, ja: `変更前は ${attribute}「${quote}」` });
  }
  return [...parts, { en: `line ${start.line}`, ja: `行 ${start.line}` }];
}
