import { useEffect, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { TextRange } from '../../corpus/offsets.ts';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { isCalled, matchingAttributes } from '../../review/attribute-filter.ts';
import { attributeScores, type PlacedCandidate } from '../../review/candidates.ts';
import { isPeoples } from '../../review/merge.ts';
import { addAttribute } from '../attributes/edits.ts';
import { useText } from '../i18n/index.ts';
import { Failure } from '../ui/Failure.tsx';
import { Combobox } from './Combobox.tsx';
import type { Command } from './commands.ts';
import { runCommand } from './keys.ts';
import { hueStyle } from './marks.ts';
import styles from './picker.module.css';
import type { Drawing } from './use-drawing.ts';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  /** That of the draft or the selected span. */
  readonly range: TextRange;
  readonly drawing: Drawing;
  /** Their arrow keys work while the field is empty. */
  readonly edgeCommands: readonly Command[];
}

const MARGIN = 8;

/** Asks which attribute the draft or the selected span has. */
export function Picker({ review, range, drawing, edgeCommands }: Props): ReactNode {
  const { category, attributes, hues, selected } = review;
  const text = useText();
  const panel = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState('');
  const [moved, setMoved] = useState<number>();
  const [failure, setFailure] = useState<Message>();
  /** Once someone has begun to choose, candidates that come late reorder nothing. */
  const [held, setHeld] = useState<readonly PlacedCandidate[]>();
  const candidates = held ?? review.candidates?.spans ?? [];
  const hold = (): void => setHeld(candidates);

  const quote = review.page.text.slice(range);
  const scores = scoresFor(review, candidates, range, quote);
  const scoreOf = ({ name }: { name: string }): number => scores.get(name) ?? 0;
  const ranked = attributes.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const matches = matchingAttributes(ranked, query);
  const label = query.trim();
  const canCreate =
    /\D/.test(label.normalize('NFKC')) && !matches.some((one) => isCalled(one, label));

  const usual = selected?.attribute ?? review.lastAdded;
  const usualPlace = query || scores.size > 0 ? 0 : matches.findIndex(({ name }) => name === usual);
  // A slip of the finger must not make an attribute, so creating one takes a key more.
  const hasDefault = matches.length > 0 || (canCreate && attributes.length === 0);
  const active = moved ?? (hasDefault ? Math.max(usualPlace, 0) : -1);

  const box = drawing.measure(range).at(-1);
  // After layout effects, in which the article may scroll to the span.
  useEffect(() => {
    const { offsetWidth, offsetHeight, style } = panel.current!;
    const { x, y } = drawing.drawn.root.getBoundingClientRect();
    const below = y + (box?.bottom ?? 0) + MARGIN;
    const fitsBelow = below + offsetHeight + MARGIN <= innerHeight;
    const top = fitsBelow ? below : y + (box?.top ?? 0) - MARGIN - offsetHeight;
    style.left = `${within(x + (box?.left ?? 0), innerWidth - offsetWidth)}px`;
    style.top = `${within(top, innerHeight - offsetHeight)}px`;
  }, [box, drawing.drawn]);

  const options = matches.map(({ name, label, number, description }) => ({
    className: styles.attribute,
    style: hueStyle(hues.get(name)),
    title: description,
    children: (
      <>
        <span lang="ja">{label}</span>
        <kbd aria-hidden>{number}</kbd>
      </>
    ),
  }));
  const creating = {
    className: styles.creating,
    children: text({ en: `Create the attribute “${label}”`, ja: `属性「${label}」を作成` }),
  };
  const noMatch = canCreate ? NEW_NAME : NO_MATCH;
  const hint = attributes.length === 0 ? NO_ATTRIBUTES : active < 0 ? noMatch : ARROWS;

  return createPortal(
    <div
      ref={panel}
      className={styles.picker}
      role="dialog"
      aria-label={text({ en: 'Choose an attribute', ja: '属性を選択' })}
      onPointerMove={hold}
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      // The field has taken the focus from the selected text, which people still expect to copy.
      onCopy={(event) => {
        if (query) return;
        event.clipboardData.setData('text/plain', quote);
        event.preventDefault();
      }}
    >
      <p className={styles.quote} lang="ja">
        {quote}
      </p>
      <Combobox
        label={text({ en: 'Attribute', ja: '属性' })}
        placeholder={text({ en: 'Type a name or a number', ja: '属性名か番号を入力' })}
        query={query}
        onQuery={(typed) => {
          hold();
          setQuery(typed);
          setMoved(undefined);
        }}
        options={canCreate ? [...options, creating] : options}
        isBusy={!held && !review.candidates}
        active={active}
        onActive={(nth) => {
          hold();
          setMoved(nth);
        }}
        onTake={(nth) => {
          if (nth < matches.length) return review.pick(matches[nth].name);
          addAttribute(category, label).then(review.pick, (error) => setFailure(messageOf(error)));
        }}
        onClose={() => {
          review.setOverlay(undefined);
          review.setDraft(undefined);
        }}
        onOtherKey={({ key, nativeEvent }) => {
          if (query || !key.startsWith('Arrow')) return;
          setMoved(undefined);
          runCommand(edgeCommands, nativeEvent);
        }}
      />
      <Failure cause={failure} />
      <p className={styles.footer}>{matches[active]?.description ?? text(hint)}</p>
    </div>,
    document.body,
  );
}

const ARROWS = {
  en: '← → move the end. Add Shift for the start, Ctrl for a word.',
  ja: '← → で終点を移動。Shift で始点、Ctrl で 1 語ずつ。',
};
const NO_MATCH = { en: 'No attribute matches.', ja: '一致する属性がありません。' };
const NEW_NAME = {
  en: `${NO_MATCH.en} To create it, press ↓ and Enter.`,
  ja: `${NO_MATCH.ja}作成するには ↓ を押してから Enter。`,
};
const NO_ATTRIBUTES = {
  en: 'This category has no attributes yet. Type a name to create one.',
  ja: 'このカテゴリにはまだ属性がありません。名前を入力すると作成できます。',
};

/** What people have given the same text elsewhere on the page outranks what the model thinks. */
function scoresFor(
  { marks, selected }: Review,
  candidates: readonly PlacedCandidate[],
  range: TextRange,
  quote: string,
): Map<string, number> {
  const scores = attributeScores(candidates, range);
  const same = marks.filter((mark) => mark.quote === quote);
  for (const { attribute } of same.filter(isPeoples)) {
    scores.set(attribute, (scores.get(attribute) ?? 0) + 1);
  }
  // The attributes that this very text has, or was refused, are the least likely to be wanted.
  for (const mark of same) {
    const isSettled = mark === selected || mark.status !== 'suggested';
    if (isSettled && mark.range.start === range.start) scores.delete(mark.attribute);
  }
  return scores;
}

function within(place: number, limit: number): number {
  return Math.max(MARGIN, Math.min(place, limit - MARGIN));
}
