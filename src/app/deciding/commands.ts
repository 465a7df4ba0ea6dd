import type { Message } from '../../corpus/problem.ts';
import { spanKey, type Span } from '../../corpus/span.ts';
import { focusOf } from '../../review/edit.ts';
import type { Command } from '../review/commands.ts';
import { useHistoryCommands } from '../review/history-commands.ts';
import type { Step } from '../review/history-state.ts';
import { navigate, parseRoute, redirect, type Route } from '../route.ts';

/** Moving through a list, with the keys that move through a page's spans. */
export function stepCommands(
  names: Record<'next' | 'previous', Message>,
  go: Record<'next' | 'previous', (() => void) | false | undefined>,
): Record<'next' | 'previous', Command> {
  const command = (way: 'next' | 'previous', keys: string[]): Command => ({
    name: names[way],
    keys,
    enabled: Boolean(go[way]),
    run: go[way] as () => void,
    repeats: true,
  });
  return { next: command('next', ['N', 'J']), previous: command('previous', ['P', 'K']) };
}

/** Opens a page's review at a span. Back returns to the list at that span. */
export function openCommand(route: Route, at?: { pageId: string; span: Span }): Command {
  return {
    name: { en: 'Open in page', ja: 'ページで開く' },
    keys: ['O'],
    enabled: at !== undefined,
    run() {
      const { pageId, span } = at!;
      redirect({ ...route, pageId, params: { ...route.params, span: spanKey(span) } });
      navigate({ category: route.category, pageId, params: { span: spanKey(span) } });
    },
  };
}

/**
 * Undo and redo for a list. `reveal` moves the cursor to what changed, or says that the list does
 * not have it. Then its page opens, so that nothing changes out of sight.
 */
export function useListHistory(
  route: Route,
  reveal: (step: Step) => boolean,
): Record<'undo' | 'redo', Command> {
  return useHistoryCommands(([step]) => {
    if (parseRoute(location.hash).view !== route.view) return;
    if (step.category === route.category && reveal(step)) return;
    const params = step.edit.length > 0 ? { span: focusOf(step.edit) } : undefined;
    navigate({ category: step.category, pageId: step.pageId, params });
  });
}

/** Whether a step changes one of the spans. */
export function touches({ edit }: Step, ...spans: (Span | undefined)[]): boolean {
  return spans.some((span) => span && edit.some(({ key }) => key === spanKey(span)));
}
