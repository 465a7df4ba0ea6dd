import type { Message } from '../../corpus/problem.ts';
import type { Edge } from '../../review/edges.ts';
import { DOUBTFUL_AT_ONCE, type Doubtful } from './use-doubtful.ts';
import type { Overlay, Review } from './use-review.ts';
import { useView } from './view.ts';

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

/** The commands of a page, in the groups and the order of the list of keys. */
export interface Commands {
  readonly moving: Record<
    'nextSuggestion' | 'previousSuggestion' | 'nextSpan' | 'previousSpan' | 'deselect',
    Command
  >;
  readonly deciding: Record<
    'accept' | 'reject' | 'acceptRest' | 'label' | 'labelAgain' | 'onPage' | 'inCategory',
    Command
  >;
  readonly adding: Record<
    'find' | `${'next' | 'previous'}${'Word' | 'Line'}` | 'doubtful' | 'moreDoubtful',
    Command
  >;
  readonly edges: Record<`${'start' | 'end'}${'' | 'Word'}${'Left' | 'Right'}`, Command>;
  readonly pages: Record<'finish' | 'reopen' | 'nextPage' | 'previousPage', Command>;
  readonly general: Record<'undo' | 'redo' | 'newer' | 'switchView' | 'tokens' | 'help', Command>;
}

export function movingCommands(review: Review): Commands['moving'] {
  const stepper = (name: Message, key: string, ...how: Parameters<Review['step']>): Command => ({
    name,
    keys: [key],
    enabled: review.visible.some(({ status }) => how[1] === 'spans' || status === 'suggested'),
    run: () => review.step(...how),
    repeats: true,
  });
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
    deselect: {
      name: { en: 'Clear the selection', ja: '選択を解除' },
      keys: ['Escape'],
      enabled: (review.selected ?? review.draft) !== undefined,
      run: review.clear,
    },
  };
}

export function decidingCommands(review: Review): Commands['deciding'] {
  const { selected, draft, visible } = review;
  const suggestions = visible.filter(({ status }) => status === 'suggested');
  const decide = (verdict: 'accept' | 'reject') => (): void => {
    review.decide(verdict, [selected!]);
    if (selected!.status === 'suggested') review.step(1, 'suggestions');
  };
  const everywhere = (name: Message, key: string, overlay: Overlay): Command => ({
    name,
    keys: [key],
    enabled: Boolean(selected?.quote),
    run: () => review.setOverlay(overlay),
  });
  return {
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
        review.clear();
      },
    },
    label: {
      name: draft ? { en: 'Label', ja: '属性を付ける' } : { en: 'Relabel', ja: '属性を変更' },
      keys: ['L', 'Enter'],
      enabled: (selected ?? draft) !== undefined,
      run: () => {
        if (selected) review.choose(selected);
        review.setOverlay('picker');
      },
    },
    labelAgain: {
      name: { en: 'Add another attribute', ja: '別の属性も付ける' },
      keys: ['Shift+L'],
      enabled: Boolean(selected?.quote),
      run: () => review.startAdding(selected!.range),
    },
    onPage: everywhere({ en: 'Every occurrence', ja: '同じ文字列すべて' }, 'E', 'pageOccurrences'),
    inCategory: everywhere(
      { en: 'Every occurrence in the category', ja: 'カテゴリ内の同じ文字列すべて' },
      'Shift+E',
      'categoryOccurrences',
    ),
  };
}

export function addingCommands(review: Review, doubtful: Doubtful): Commands['adding'] {
  const stepper = (
    name: Message,
    key: string,
    ...how: Parameters<Review['stepText']>
  ): Command => ({
    name,
    keys: [key],
    enabled: true,
    run: () => review.stepText(...how),
    repeats: true,
  });
  return {
    find: {
      name: { en: 'Find text to label', ja: '文字列を探して追加' },
      keys: ['F', '/'],
      enabled: true,
      run: () => review.setOverlay('finder'),
    },
    nextWord: stepper({ en: 'Select the next word', ja: '次の語を選択' }, 'S', 1, 'word'),
    previousWord: stepper(
      { en: 'Select the previous word', ja: '前の語を選択' },
      'Shift+S',
      -1,
      'word',
    ),
    nextLine: stepper({ en: 'Go to the next line', ja: '次の行へ' }, 'Shift+↓', 1, 'line'),
    previousLine: stepper({ en: 'Go to the previous line', ja: '前の行へ' }, 'Shift+↑', -1, 'line'),
    doubtful: {
      name: { en: 'Possibly missed', ja: '見落としの可能性' },
      keys: ['M'],
      enabled: true,
      run: () => useView.setState({ showDoubtful: !review.showDoubtful }),
    },
    moreDoubtful: {
      name: { en: 'More possibly missed spans', ja: '見落としの可能性の続き' },
      keys: ['0'],
      enabled: doubtful.total > DOUBTFUL_AT_ONCE,
      run: doubtful.turn,
    },
  };
}

export const ADOPT = { en: 'Add a possibly missed span', ja: '見落としの可能性から追加' };

/** The number keys, for the doubtful spans on offer. */
export function adoptingCommands(review: Review, { offered = [] }: Doubtful): Command[] {
  return offered.map((mark, nth) => ({
    name: ADOPT,
    keys: [String(nth + 1)],
    enabled: true,
    run: () => review.adopt(mark),
  }));
}

export function edgeCommands(review: Review): Commands['edges'] {
  const nudger = (edge: Edge, step: 1 | -1, letter?: string): Command => {
    const side = step > 0 ? { en: 'right', ja: '右' } : { en: 'left', ja: '左' };
    const reach = letter ? { en: ' a word', ja: ' 1 語' } : { en: '', ja: '' };
    const shift = edge === 'start' ? 'Shift+' : '';
    const arrow = shift + (step > 0 ? '→' : '←');
    return {
      name: {
        en: `Move the ${edge}${reach.en} ${side.en}`,
        ja: `${edge === 'start' ? '始点' : '終点'}を${reach.ja}${side.ja}へ`,
      },
      keys: letter ? [shift + letter, `Ctrl+${arrow}`] : [arrow],
      enabled: review.range !== undefined,
      run: () => review.nudge(edge, step, letter ? 'word' : 'character'),
      repeats: true,
    };
  };
  return {
    endLeft: nudger('end', -1),
    endRight: nudger('end', 1),
    startLeft: nudger('start', -1),
    startRight: nudger('start', 1),
    endWordLeft: nudger('end', -1, 'B'),
    endWordRight: nudger('end', 1, 'W'),
    startWordLeft: nudger('start', -1, 'B'),
    startWordRight: nudger('start', 1, 'W'),
  };
}
