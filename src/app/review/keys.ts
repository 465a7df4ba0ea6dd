import { useEffect, useEffectEvent } from 'react';
import type { Command } from './commands.ts';

/** Where keys have a meaning of their own. */
const OWNS_KEYS = 'input:not([type=checkbox]), textarea, select, [contenteditable], dialog';
const KEY_NAMES = new Map([
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
]);

export function useKeys(commands: readonly Command[]): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.isComposing || event.altKey || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.closest(OWNS_KEYS)) return;
    if (document.querySelector('dialog:modal')) return;
    const pressed = chord(event);
    const command = commands.find(({ keys }) => keys.includes(pressed));
    if (!command?.enabled) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) command.run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** A key with its modifiers, such as `Ctrl+Shift+Z`. ⌘ counts as Ctrl. */
function chord({ key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): string {
  // With an input method on, `key` is "Process" or a kana, and only the key's place is left to go by.
  const masked = key === 'Process' || /[^ -~]/.test(key);
  if (key === '?' || (masked && shiftKey && code === 'Slash')) return '?';
  const name = masked ? code.replace(/^Key/, '') : key.length === 1 ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey ? 'Shift+' : ''}${KEY_NAMES.get(name) ?? name}`;
}
