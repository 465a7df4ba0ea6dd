import type { ReactNode } from 'react';
import { isPeoples } from '../../review/merge.ts';
import { snippetOf } from '../../review/snippet.ts';
import { useText } from '../i18n/index.ts';
import { Failure } from '../ui/Failure.tsx';
import type { Commands } from './commands.ts';
import styles from './doubtful.module.css';
import { Icon } from './Icon.tsx';
import { boxStyle } from './MarkLayer.tsx';
import marks from './marks.module.css';
import { hueStyle, percent, type PlacedMark } from './marks.ts';
import type { Doubtful } from './use-doubtful.ts';
import type { Drawing } from './use-drawing.ts';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly doubtful: Doubtful;
}

/** Spans that the model thought of and did not suggest. Each is added by one key. */
export function DoubtfulList(props: Props & { readonly commands: Commands['adding'] }): ReactNode {
  const { review, doubtful, commands } = props;
  const { page, names, hues, showDoubtful } = review;
  const { offered, first, total } = doubtful;
  const text = useText();
  const title = text(commands.doubtful.name);

  return (
    <section
      className={styles.pane}
      aria-label={title}
      aria-busy={(showDoubtful && !offered) || undefined}
    >
      <header>
        <button aria-expanded={showDoubtful} onClick={commands.doubtful.run}>
          <Icon name={showDoubtful ? 'down' : 'up'} />
          {title}
          <kbd aria-hidden>{commands.doubtful.keys[0]}</kbd>
        </button>
        {commands.moreDoubtful.enabled && (
          <button title={text(commands.moreDoubtful.name)} onClick={commands.moreDoubtful.run}>
            {`${first + 1}–${first + offered!.length} / ${total}`}
            <kbd aria-hidden>{commands.moreDoubtful.keys[0]}</kbd>
          </button>
        )}
      </header>
      {showDoubtful && (
        <div className={styles.list}>
          <Failure cause={review.candidates?.failure} />
          {total === 0 && <p className="muted">{text(offered ? NONE : LOOKING)}</p>}
          {offered?.map((mark, nth) => {
            const { before, quote, after } = snippetOf(page, mark);
            return (
              <button
                key={mark.key}
                style={hueStyle(hues.get(mark.attribute))}
                className={styles.span}
                data-key={mark.key}
                title={`${before}【${quote}】${after}`}
                onClick={() => review.adopt(mark)}
              >
                <kbd>{nth + 1}</kbd>
                <span lang="ja">{quote}</span>
                <small lang="ja">{names.get(mark.attribute)}</small>
                <small>{isAdopted(review, mark) ? '✓' : percent(mark.confidence!)}</small>
              </button>
            );
          })}
        </div>
      )}
    </section>
  );
}

const LOOKING = { en: 'Asking the model…', ja: 'モデルに問い合わせ中…' };
const NONE = {
  en: 'No model has further spans for this page. Select or find text to add one.',
  ja: 'このページに、モデルからのほかの案はありません。テキストを選択するか、探して追加してください。',
};

/** Their numbers, over their text. */
export function DoubtfulLayer(props: Props & { readonly drawing: Drawing }): ReactNode {
  const { review, doubtful, drawing } = props;
  const starts = new Map<number, { mark: PlacedMark; numbers: number[] }>();
  doubtful.offered?.forEach((mark, nth) => {
    if (isAdopted(review, mark)) return;
    if (!starts.has(mark.range.start)) starts.set(mark.range.start, { mark, numbers: [] });
    starts.get(mark.range.start)!.numbers.push(nth + 1);
  });
  return (
    <div className={marks.layer} aria-hidden>
      {Array.from(starts.values(), ({ mark, numbers }) => {
        const box = drawing.measure(mark.range).at(0);
        if (!box) return null;
        return (
          <div key={mark.key} className={styles.place} style={boxStyle(box)}>
            <span>{numbers.join(' ')}</span>
          </div>
        );
      })}
    </div>
  );
}

function isAdopted({ marks }: Review, { key }: PlacedMark): boolean {
  return marks.some((mark) => mark.key === key && isPeoples(mark));
}
