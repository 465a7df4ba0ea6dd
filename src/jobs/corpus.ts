import type { Page } from '../corpus/page.ts';
import type { Span, Suggestion } from '../corpus/span.ts';

/** What people know of a page: imported labels with their corrections applied. */
export interface Knowledge {
  readonly spans: readonly Span[];
  readonly rejected: readonly Span[];
  /** Whether everything outside `spans` is known to be no value, as on a labelled page. */
  readonly complete: boolean;
}

/** One category, as training and prediction see it. */
export interface Corpus {
  readonly category: string;
  readonly ene?: string;
  readonly attributes: readonly string[];
  /** Pages with imported labels or people's decisions, in a stable order. */
  trainingIds(): Promise<string[]>;
  page(id: string): Promise<Page>;
  knowledge(id: string): Promise<Knowledge>;
}

export interface Prediction {
  readonly page: Page;
  readonly suggestions: readonly Suggestion[];
}
