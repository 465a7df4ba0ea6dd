import { parseRoute, redirect } from '../route.ts';

/** Changes some of the view's parameters in place. An empty one is left out of the address. */
export function changeParams(changes: Readonly<Record<string, string | undefined>>): void {
  // A render may not have seen the last change yet.
  const route = parseRoute(location.hash);
  const entries = Object.entries({ ...route.params, ...changes });
  const params = Object.fromEntries(
    entries.flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
  redirect({ ...route, params });
}
