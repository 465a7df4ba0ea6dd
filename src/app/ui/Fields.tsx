import type { ComponentProps, ReactNode } from 'react';
import styles from './ui.module.css';

/** Lines up the names and the controls of its fields. */
export function Fields({ children }: { readonly children: ReactNode }): ReactNode {
  return <div className={styles.fields}>{children}</div>;
}

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label>
      <span>{label}</span>
      {children}
    </label>
  );
}

/** A field whose control names itself, as a button does. */
export function FieldGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <span>{label}</span>
      <div className={styles.row}>{children}</div>
    </div>
  );
}

interface SettledProps extends ComponentProps<'input'> {
  readonly value: string;
  readonly onSettle: (value: string) => void;
}

/** Tells its value when the user has finished, so that no half-typed name goes to a server. */
export function SettledInput({ value, onSettle, ...rest }: SettledProps): ReactNode {
  const settle = ({ currentTarget }: { currentTarget: HTMLInputElement }): void =>
    onSettle(currentTarget.value.trim());
  return (
    <input
      {...rest}
      className="field"
      spellCheck={false}
      defaultValue={value}
      onBlur={settle}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
        event.preventDefault();
        settle(event);
      }}
    />
  );
}
