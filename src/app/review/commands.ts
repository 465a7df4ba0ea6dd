import type { Message } from '../../corpus/problem.ts';
import { useHistoryCommands } from './history-commands.ts';
import type { Review } from './use-review.ts';
import { deselect } from './view.ts';

/** Something that both a key and a button do. */
export interface Command {
  readonly name: Message;
  /** As `chord` in keys.ts spells them. The first is the one that buttons show. */
  readonly keys: readonly string[];
  readonly enabled: boolean;
  readonly run: () => void;
  /** Whether holding the key repeats it. A held key must not decide spans that nobody has read. */
  readonly repeats?: boolean;
}

export type Commands = Record<
  | 'nextSuggestion'
  | 'previousSuggestion'
  | 'nextSpan'
  | 'previousSpan'
  | 'accept'
  | 'reject'
  | 'acceptRest'
  | 'relabel'
  | 'startLeft'
  | 'startRight'
  | 'endLeft'
  | 'endRight'
  | 'deselect'
  | 'undo'
  | 'redo'
  | 'switchView'
  | 'help',
  Command
>;

/** Every command, in the order of the list of keys. */
export function useCommands(review: Review, showKeys: () => void): Commands {
  const { selected, visible } = review;
  const history = useHistoryCommands();
  const suggestions = visible.filter(({ status }) => status === 'suggested');

  const stepper = (name: Message, key: string, ...how: Parameters<Review['step']>): Command => ({
    name,
    keys: [key],
    enabled: (how[1] === 'spans' ? visible : suggestions).length > 0,
    run: () => review.step(...how),
    repeats: true,
  });
  const nudger = (name: Message, key: string, ...how: Parameters<Review['nudge']>): Command => ({
    name,
    keys: [key],
    enabled: Boolean(selected?.quote),
    run: () => review.nudge(...how),
    repeats: true,
  });
  const decide = (verdict: 'accept' | 'reject') => (): void => {
    review.decide(verdict, [selected!]);
    if (selected!.status === 'suggested') review.step(1, 'suggestions');
  };

  return {
    nextSuggestion: stepper({ en: 'Next suggestion', ja: '次の候補' }, 'N', 1, 'suggestions'),
    previousSuggestion: stepper(
      { en: 'Previous suggestion', ja: '前の候補' },
      'P',
      -1,
      'suggestions',
    ),
    nextSpan: stepper({ en: 'Next span', ja: '次のスパン' }, 'J', 1, 'spans'),
    previousSpan: stepper({ en: 'Previous span', ja: '前のスパン' }, 'K', -1, 'spans'),
    accept: {
      name: { en: 'Accept', ja: '採用' },
      keys: ['A'],
      enabled: selected?.status === 'suggested' || selected?.status === 'rejected',
      run: decide('accept'),
    },
    reject: {
      name: { en: 'Reject', ja: '却下' },
      keys: ['R', 'Delete', 'Backspace'],
      enabled: selected !== undefined && selected.status !== 'rejected',
      run: decide('reject'),
    },
    acceptRest: {
      name: { en: 'Accept the rest', ja: '残りをすべて採用' },
      keys: ['Shift+A'],
      enabled: suggestions.length > 0,
      run: () => {
        review.decide('accept', suggestions);
        deselect();
      },
    },
    relabel: {
      name: { en: 'Relabel', ja: '属性を変更' },
      keys: ['L'],
      enabled: selected !== undefined,
      run: review.startRelabelling,
    },
    startLeft: nudger({ en: 'Move the start left', ja: '始点を左へ' }, 'Shift+←', 'start', -1),
    startRight: nudger({ en: 'Move the start right', ja: '始点を右へ' }, 'Shift+→', 'start', 1),
    endLeft: nudger({ en: 'Move the end left', ja: '終点を左へ' }, '←', 'end', -1),
    endRight: nudger({ en: 'Move the end right', ja: '終点を右へ' }, '→', 'end', 1),
    deselect: {
      name: { en: 'Clear the selection', ja: '選択を解除' },
      keys: ['Escape'],
      enabled: selected !== undefined,
      run: deselect,
    },
    ...history,
    switchView: {
      name: { en: 'Switch between article and lines', ja: '記事表示と行表示を切り替え' },
      keys: ['V'],
      enabled: review.page.layout !== undefined,
      run: () => review.showLines(!review.plainLines),
    },
    help: { name: { en: 'Keys', ja: 'キー操作' }, keys: ['?'], enabled: true, run: showKeys },
  };
}
