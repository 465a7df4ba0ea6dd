import { useMemo, useSyncExternalStore } from 'react';

export const VIEWS = [
  'pages',
  'table',
  'search',
  'rapid',
  'check',
  'compare',
  'scores',
  'models',
  'attributes',
  'set-aside',
] as const;
export type View = (typeof VIEWS)[number];

/** `#/Airport/pages/4189`. With no category it is the first screen. */
export interface Route {
  readonly category?: string;
  readonly view: View;
  readonly pageId?: string;
  /** What follows `?`. `span` is the key of a span to select, and other names are the view's own. */
  readonly params?: Readonly<Record<string, string>>;
}

export function href({ category, view = 'pages', pageId, params }: Partial<Route>): string {
  const parts = category === undefined ? [] : [category, view, ...(pageId ? [pageId] : [])];
  const query = new URLSearchParams(params).toString();
  return `#/${parts.map(encodeURIComponent).join('/')}${query && `?${query}`}`;
}

export function navigate(route: Partial<Route>): void {
  location.hash = href(route);
}

/** Goes there in place of the current address, so that Back doesn't return to it. */
export function redirect(route: Partial<Route>): void {
  location.replace(href(route));
}

export function parseRoute(hash: string): Route {
  try {
    const [path, query] = hash.slice(2).split('?');
    const [category, view, pageId] = path.split('/').map(decodeURIComponent);
    return {
      category: category || undefined,
      view: VIEWS.find((known) => known === view) ?? 'pages',
      pageId,
      params: Object.fromEntries(new URLSearchParams(query)),
    };
  } catch {
    // A mistyped escape.
    return { view: 'pages' };
  }
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parseRoute(hash), [hash]);
}
