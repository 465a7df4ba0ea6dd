import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import { useText } from '../i18n/index.ts';
import type { Box } from './drawn-text.ts';
import { hueStyle } from './marks.ts';
import styles from './picker.module.css';
import type { Picking, Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly picking: Picking;
  /** The picker opens beside this box, which is measured from `origin`'s corner. */
  readonly box: Box | undefined;
  readonly origin: HTMLElement;
}

const MARGIN = 8;
/** Safari ends a composition before it sends the key that ended it, and marks that key so. */
const INPUT_METHOD_KEY_CODE = 229;

/** Asks which attribute a stretch of text has. */
export function Picker({ review, picking, box, origin }: Props): ReactNode {
  const text = useText();
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(Math.max(review.attributes.indexOf(picking.attribute!), 0));
  const matches = matching(review.attributes, query);
  const quote = review.page.text.slice(picking.range);

  // After layout effects, in which the article may scroll to the span.
  useEffect(() => {
    const { offsetWidth, offsetHeight, style } = panel.current!;
    const { x, y } = origin.getBoundingClientRect();
    const below = y + (box?.bottom ?? 0) + MARGIN;
    const fitsBelow = below + offsetHeight + MARGIN <= innerHeight;
    const top = fitsBelow ? below : y + (box?.top ?? 0) - MARGIN - offsetHeight;
    style.left = `${within(x + (box?.left ?? 0), innerWidth - offsetWidth)}px`;
    style.top = `${within(top, innerHeight - offsetHeight)}px`;
  }, [box, origin]);

  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active, query]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE) return;
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (event.key === 'Escape') review.stopPicking();
    else if (matches.length === 0) return;
    else if (event.key === 'Enter') review.pick(matches[active]);
    else if (step !== undefined) setActive((active + step) % matches.length);
    else return;
    event.preventDefault();
  };

  return createPortal(
    // Pressing the panel must not take the focus from the field, which would close it.
    <div
      ref={panel}
      className={styles.picker}
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
    >
      <p className={styles.quote} lang="ja">
        {quote}
      </p>
      <input
        className="field"
        role="combobox"
        aria-label={text({ en: 'Attribute', ja: '属性' })}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={matches.length > 0 ? `${id}-${active}` : undefined}
        placeholder={text({ en: 'Type a name or a number', ja: '属性名か番号を入力' })}
        autoFocus
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={review.stopPicking}
        // The field has taken the focus from the selected text, which people still expect to copy.
        onCopy={(event) => {
          if (query) return;
          event.clipboardData.setData('text/plain', quote);
          event.preventDefault();
        }}
      />
      <ul id={id} role="listbox" aria-label={text({ en: 'Attributes', ja: '属性の一覧' })}>
        {matches.map((name, nth) => (
          <li
            key={name}
            id={`${id}-${nth}`}
            className={styles.option}
            role="option"
            aria-selected={nth === active}
            style={hueStyle(review.hues.get(name))}
            onClick={() => review.pick(name)}
          >
            <span lang="ja">{name}</span>
            <kbd aria-hidden>{review.attributes.indexOf(name) + 1}</kbd>
          </li>
        ))}
      </ul>
      {matches.length === 0 && (
        <p className="muted">
          {review.attributes.length > 0
            ? text({ en: 'No attribute matches.', ja: '一致する属性がありません。' })
            : text({
                en: 'This category has no attributes yet. Add its _dist file.',
                ja: 'このカテゴリにはまだ属性がありません。_dist ファイルを追加してください。',
              })}
        </p>
      )}
    </div>,
    document.body,
  );
}

/** The attribute with that number, then those that start with the query, then those that hold it. */
function matching(attributes: readonly string[], query: string): string[] {
  const fold = (name: string): string => name.normalize('NFKC').toLowerCase().trim();
  const wanted = fold(query);
  return [
    ...new Set([
      ...attributes.filter((name, nth) => String(nth + 1) === wanted || fold(name) === wanted),
      ...attributes.filter((name) => fold(name).startsWith(wanted)),
      ...attributes.filter((name) => fold(name).includes(wanted)),
    ]),
  ];
}

function within(place: number, limit: number): number {
  return Math.max(MARGIN, Math.min(place, limit - MARGIN));
}
