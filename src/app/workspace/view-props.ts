import type { Category, PageSummary } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import type { Route } from '../route.ts';

/** What the workspace hands to each of its views. */
export interface ViewProps {
  readonly category: Category;
  readonly route: Route;
  /** In the order of their ids. */
  readonly pages: readonly PageSummary[];
  readonly model: Manifest | null;
}
