import { create } from 'zustand';
import { navigate, parseRoute, type Route } from '../route.ts';
import type { PageAddress } from './open-page.ts';

/** How the reviewer is looking at pages. It carries over from one page to the next. */
interface View {
  readonly showRejected: boolean;
  readonly showDoubtful: boolean;
  /** The hidden attributes of each category. */
  readonly hidden: ReadonlyMap<string, ReadonlySet<string>>;
  /** A new object for each choice, so that choosing a span again scrolls to it again. */
  readonly selection?: PageAddress & { readonly key: string };
  /** The pages of the page list, as it is filtered and ordered. */
  readonly listed: readonly { readonly id: string }[];
}

export const useView = create<View>(() => ({
  showDoubtful: false,
  showRejected: true,
  hidden: new Map(),
  listed: [],
}));

export function select({ category, pageId }: PageAddress, key: string): void {
  useView.setState({ selection: { category, pageId, key } });
}

export function listPages(listed: View['listed']): void {
  useView.setState({ listed });
}

/** The values of the address's `text`. `tokens` is the lines, with their tokens and tags. */
export type TextView = 'article' | 'lines' | 'tokens';

export function textViewOf({ view, params }: Route): TextView {
  const text = view === 'pages' ? params?.text : undefined;
  return text === 'lines' || text === 'tokens' ? text : 'article';
}

/** A page's address, by default in the view of the text that is on show. */
export function pageRoute(
  { category, pageId }: PageAddress,
  text = textViewOf(parseRoute(location.hash)),
): Partial<Route> {
  return { category, pageId, params: text === 'article' ? {} : { text } };
}

export function goToPage(address: PageAddress): void {
  const { view, category, pageId } = parseRoute(location.hash);
  const isThere = view === 'pages' && category === address.category && pageId === address.pageId;
  if (!isThere) navigate(pageRoute(address));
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
