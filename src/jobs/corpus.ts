import type { Page } from '../corpus/page.ts';
import type { Suggestion } from '../corpus/span.ts';
import type { Knowledge } from '../extract/examples.ts';

/** One category, as training and prediction see it. */
export interface Corpus {
  readonly category: string;
  readonly ene?: string;
  readonly attributes: readonly string[];
  /** Pages with imported labels or people's decisions, and finished ones, in a stable order. */
  trainingIds(): Promise<string[]>;
  page(id: string): Promise<Page>;
  knowledge(id: string): Promise<Knowledge>;
}

export interface Prediction {
  readonly page: Page;
  readonly suggestions: readonly Suggestion[];
}
