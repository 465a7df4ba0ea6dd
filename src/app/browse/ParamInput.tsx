import { useEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { parseRoute } from '../route.ts';
import { changeParams } from './params.ts';

interface Props extends ComponentProps<'input'> {
  readonly param: string;
  readonly value: string | undefined;
}

/** A search field whose text lives in the address. What an input method is composing stays out. */
export function ParamInput({ param, value = '', ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // The address follows the keys a moment later, and must not take back the newest of them.
    const typed = parseRoute(location.hash).params?.[param] ?? '';
    if (value === typed && input.current!.value !== value) input.current!.value = value;
  }, [param, value]);
  return (
    <input
      {...rest}
      ref={input}
      type="search"
      className="field"
      spellCheck={false}
      onChange={({ target, nativeEvent }) => {
        if (!(nativeEvent as InputEvent).isComposing) changeParams({ [param]: target.value });
      }}
      onCompositionEnd={({ currentTarget }) => changeParams({ [param]: currentTarget.value })}
    />
  );
}
