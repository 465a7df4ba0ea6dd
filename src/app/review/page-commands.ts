import type { Message } from '../../corpus/problem.ts';
import type { Command, Commands } from './commands.ts';
import { showNewerSuggestions } from './open-page.ts';
import type { Finishing } from './use-finishing.ts';
import type { Review } from './use-review.ts';
import { goToPage, useView } from './view.ts';

export function pageCommands(review: Review, finishing: Finishing): Commands['pages'] {
  const { category, pageId } = review;
  const turner = (name: Message, key: string, step: 1 | -1): Command => ({
    name,
    keys: [key],
    enabled: true,
    run: () => {
      const { listed } = useView.getState();
      const next = listed[listed.findIndex(({ id }) => id === pageId) + step];
      if (next) goToPage({ category, pageId: next.id });
    },
    repeats: true,
  });
  return {
    finish: {
      name: finishing.isDone
        ? { en: 'Next to review', ja: '次の未確認ページ' }
        : { en: 'Done, next page', ja: '完了して次へ' },
      keys: ['D', 'Ctrl+Enter'],
      enabled: review.isSuggested,
      run: finishing.finish,
    },
    reopen: {
      name: { en: 'Reopen', ja: '完了を取り消す' },
      keys: ['Shift+D'],
      enabled: review.finished !== undefined,
      run: finishing.reopen,
    },
    nextPage: turner({ en: 'Next page in the list', ja: '一覧の次のページ' }, 'Shift+N', 1),
    previousPage: turner(
      { en: 'Previous page in the list', ja: '一覧の前のページ' },
      'Shift+P',
      -1,
    ),
  };
}

export function viewCommands(review: Review): Omit<Commands['general'], 'undo' | 'redo'> {
  const { textView, showText } = review;
  return {
    newer: {
      name: { en: 'Newer suggestions', ja: '新しい候補を表示' },
      keys: ['U'],
      enabled: review.hasNewer,
      run: showNewerSuggestions,
    },
    switchView: {
      name: { en: 'Article or lines', ja: '記事表示と行表示' },
      keys: ['V'],
      enabled: review.page.layout !== undefined,
      run: () => showText(textView === 'article' ? 'lines' : 'article'),
    },
    tokens: {
      name: { en: 'Tokens and O/B/I tags', ja: 'トークンと O/B/I タグ' },
      keys: ['T'],
      enabled: true,
      run: () => showText(textView === 'tokens' ? 'lines' : 'tokens'),
    },
    help: {
      name: { en: 'Keys', ja: 'キー操作' },
      keys: ['?'],
      enabled: true,
      run: () => review.setOverlay('keys'),
    },
  };
}
