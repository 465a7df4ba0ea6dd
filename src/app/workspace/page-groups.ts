import { useMemo } from 'react';
import type { PageSummary } from '../../jobs/store.ts';
import { foldText } from '../../review/fold.ts';

export const GROUPS = {
  all: { en: 'All pages', ja: 'すべてのページ' },
  labelled: { en: 'Labelled', ja: 'ラベル付き' },
  target: { en: 'Targets', ja: '対象ページ' },
  predicted: { en: 'Predicted targets', ja: '予測済みの対象ページ' },
  unpredicted: { en: 'Targets not predicted', ja: '未予測の対象ページ' },
  open: { en: 'Targets to review', ja: '未完了の対象ページ' },
  done: { en: 'Done', ja: '完了' },
};
export type Group = keyof typeof GROUPS;

export function groupPages(
  pages: readonly PageSummary[],
  predicted: ReadonlySet<string> | undefined,
  finished: ReadonlySet<string> | undefined,
): Record<Group, readonly PageSummary[]> {
  const target = pages.filter(({ role }) => role === 'target');
  return {
    all: pages,
    labelled: pages.filter(({ role }) => role === 'labelled'),
    target,
    predicted: target.filter(({ id }) => predicted?.has(id)),
    unpredicted: target.filter(({ id }) => !predicted?.has(id)),
    open: target.filter(({ id }) => !finished?.has(id)),
    done: pages.filter(({ id }) => finished?.has(id)),
  };
}

/** Folding 50,000 titles takes several frames, so it is not done again for each key. */
const folded = new WeakMap<PageSummary, string>();

/** The pages whose id or title holds the typed text. */
export function useFoundPages(
  pages: readonly PageSummary[],
  typed: string,
): readonly PageSummary[] {
  const query = foldText(typed.trim());
  return useMemo(
    () => (query ? pages.filter((page) => searchText(page).includes(query)) : pages),
    [pages, query],
  );
}

function searchText(page: PageSummary): string {
  if (!folded.has(page)) folded.set(page, foldText(`${page.id}\n${page.title}`));
  return folded.get(page)!;
}
