import { useRef, type ReactNode } from 'react';
import styles from './check.module.css';

interface Props {
  readonly label: string;
  /** The name of the first option, whose value is empty. */
  readonly all: string;
  readonly options: readonly (readonly [value: string, name: string])[];
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** After a choice by mouse it lets go of the keys, so that they decide findings again. */
export function Filter({ label, all, options, value, onChange }: Props): ReactNode {
  const byPointer = useRef(false);
  return (
    <select
      className={`field ${styles.filter}`}
      aria-label={label}
      value={value}
      onPointerDown={() => (byPointer.current = true)}
      onBlur={() => (byPointer.current = false)}
      onChange={({ target }) => {
        onChange(target.value);
        if (byPointer.current) target.blur();
      }}
    >
      <option value="">{all}</option>
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}
