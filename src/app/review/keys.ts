import { useEffect, useEffectEvent } from 'react';
import type { Command } from './commands.ts';

/** Where keys have a meaning of their own. */
const OWNS_KEYS = 'input:not([type=checkbox]), textarea, select, [contenteditable], dialog';
const OWNS_ENTER = 'a[href], button, summary';
const KEY_NAMES = new Map([
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
  ['Slash', '/'],
]);

export function useKeys(commands: readonly Command[]): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target instanceof Element ? event.target : undefined;
    if (event.isComposing || event.defaultPrevented || target?.closest(OWNS_KEYS)) return;
    if (document.querySelector('dialog:modal')) return;
    if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey && target?.closest(OWNS_ENTER))
      return;
    runCommand(commands, event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** Runs the command that a key stands for, if there is one. */
export function runCommand(commands: readonly Command[], event: KeyboardEvent): void {
  const pressed = chord(event);
  const command = commands.find(({ keys }) => keys.includes(pressed));
  if (!command?.enabled || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || command.repeats) command.run();
}

/** A key with its modifiers, such as `Ctrl+Shift+Z`. ⌘ counts as Ctrl. */
function chord({ key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): string {
  // With an input method on, `key` is "Process" or a kana, and only the key's place is left to go by.
  const masked = key === 'Process' || /[^ -~]/.test(key);
  if (key === '?' || (masked && shiftKey && code === 'Slash')) return '?';
  const name = masked
    ? code.replace(/^(Key|Digit)/, '')
    : key.length === 1
      ? key.toUpperCase()
      : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey ? 'Shift+' : ''}${KEY_NAMES.get(name) ?? name}`;
}
