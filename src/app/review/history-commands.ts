import type { Command } from './commands.ts';
import { useHistory, type Step } from './history-state.ts';
import { travel } from './history.ts';

/** Undo and redo, for any view that edits. `onTravel` learns what they changed. */
export function useHistoryCommands(
  onTravel?: (steps: readonly Step[]) => void,
): Record<'undo' | 'redo', Command> {
  const canUndo = useHistory(({ undo }) => undo.length > 0);
  const canRedo = useHistory(({ redo }) => redo.length > 0);
  const go = (direction: 'undo' | 'redo'): void => {
    const steps = travel(direction);
    onTravel?.(steps);
  };
  return {
    undo: {
      name: { en: 'Undo', ja: '元に戻す' },
      keys: ['Z', 'Ctrl+Z'],
      enabled: canUndo,
      run: () => go('undo'),
    },
    redo: {
      name: { en: 'Redo', ja: 'やり直す' },
      keys: ['Shift+Z', 'Ctrl+Shift+Z', 'Ctrl+Y'],
      enabled: canRedo,
      run: () => go('redo'),
    },
  };
}
