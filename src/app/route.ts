import { useMemo, useSyncExternalStore } from 'react';

export const VIEWS = ['pages', 'models', 'scores', 'set-aside'] as const;
export type View = (typeof VIEWS)[number];

/** `#/Airport/pages/4189`. With no category it is the first screen. */
export interface Route {
  readonly category?: string;
  readonly view: View;
  readonly pageId?: string;
}

export function href({ category, view = 'pages', pageId }: Partial<Route>): string {
  const parts = category === undefined ? [] : [category, view, ...(pageId ? [pageId] : [])];
  return `#/${parts.map(encodeURIComponent).join('/')}`;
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
    const [category, view, pageId] = hash.slice(2).split('/').map(decodeURIComponent);
    return {
      category: category || undefined,
      view: VIEWS.find((known) => known === view) ?? 'pages',
      pageId,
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
