import {
  useId,
  useLayoutEffect,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import styles from './picker.module.css';

interface Props {
  readonly label: string;
  readonly placeholder: string;
  readonly query: string;
  readonly onQuery: (query: string) => void;
  /** The list's options, each as its element's content and attributes. */
  readonly options: readonly ComponentProps<'li'>[];
  /** Whether the options may yet improve. */
  readonly isBusy: boolean;
  /** The option that Enter takes, or -1. */
  readonly active: number;
  readonly onActive: (nth: number) => void;
  readonly onTake: (nth: number) => void;
  readonly onClose: () => void;
  readonly onOtherKey?: (event: KeyboardEvent) => void;
}

/** Safari ends a composition before it sends the key that ended it, and marks that key so. */
const INPUT_METHOD_KEY_CODE = 229;

/** A field over a list that is always open. It has the focus for as long as it is there. */
export function Combobox(props: Props): ReactNode {
  const { label, query, options, active, onActive, onTake, onClose } = props;
  const id = useId();
  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active, query]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE) return;
    const next = { ArrowDown: active + 1, ArrowUp: Math.max(active, 0) - 1 }[event.key];
    if (event.key === 'Escape') onClose();
    else if (event.key === 'Enter') {
      // Enter also opens it, and holding that key must not choose.
      if (active >= 0 && !event.repeat) onTake(active);
    } else if (next === undefined) return props.onOtherKey?.(event);
    else if (options.length > 0) onActive((next + options.length) % options.length);
    event.preventDefault();
  };

  return (
    <>
      <input
        className="field"
        role="combobox"
        aria-label={label}
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
        placeholder={props.placeholder}
        autoFocus
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => props.onQuery(target.value)}
        onKeyDown={onKeyDown}
        // Looking something up in another window is no reason to lose the selection.
        onBlur={() => document.hasFocus() && onClose()}
      />
      <ul
        id={id}
        role="listbox"
        aria-label={label}
        aria-busy={props.isBusy || undefined}
        tabIndex={-1}
        // A press must not take the focus from the field, which would close it.
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, nth) => (
          <li
            {...option}
            key={nth}
            id={`${id}-${nth}`}
            className={`${styles.option} ${option.className ?? ''}`}
            role="option"
            aria-selected={nth === active}
            onClick={() => onTake(nth)}
          />
        ))}
      </ul>
    </>
  );
}
