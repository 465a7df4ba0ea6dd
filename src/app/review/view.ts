import { create } from 'zustand';
import { navigate, parseRoute } from '../route.ts';
import type { PageAddress } from './open-page.ts';

/** How the reviewer is looking at pages. It carries over from one page to the next. */
interface View {
  readonly plainLines: boolean;
  readonly showRejected: boolean;
  /** The hidden attributes of each category. */
  readonly hidden: ReadonlyMap<string, ReadonlySet<string>>;
  /** A new object for each choice, so that choosing a span again scrolls to it again. */
  readonly selection?: PageAddress & { readonly key: string };
}

export const useView = create<View>(() => ({
  plainLines: false,
  showRejected: true,
  hidden: new Map(),
}));

export function select({ category, pageId }: PageAddress, key: string): void {
  useView.setState({ selection: { category, pageId, key } });
}

/** Opens a page, in the view of the text that is on show. */
export function goToPage({ category, pageId }: PageAddress): void {
  const route = parseRoute(location.hash);
  if (route.view === 'pages' && route.category === category && route.pageId === pageId) return;
  navigate({ category, pageId });
}

export function deselect(): void {
  useView.setState({ selection: undefined });
}

export function showAttributes(category: string, names: readonly string[], shown: boolean): void {
  const { hidden } = useView.getState();
  const next = new Set(hidden.get(category));
  for (const name of names) next[shown ? 'delete' : 'add'](name);
  useView.setState({ hidden: new Map(hidden).set(category, next) });
  if (!shown) deselect();
}
