import { spanKey, type Span } from '../corpus/span.ts';
import type { Decision } from './decision.ts';
import { trainingSpans, type Annotations } from './merge.ts';

/**
 * A page's decisions once two attributes have become one. What was a value of either stays a
 * value, though the same words may have been rejected as a value of the other.
 */
export function mergeDecisions(
  page: Pick<Annotations, 'labels' | 'decisions'>,
  from: string,
  into: string,
): Decision[] {
  const moved = <Kind extends Span>(span: Kind): Kind =>
    span.attribute === from ? { ...span, attribute: into } : span;
  const values = new Set(trainingSpans(page).spans.map(moved).map(spanKey));
  const merged = new Map<string, Decision>();
  for (const { original, ...decision } of page.decisions.map(moved)) {
    const key = spanKey(decision);
    if (decision.verdict !== 'accepted' && values.has(key)) continue;
    const first = original && moved(original);
    merged.set(key, first && spanKey(first) !== key ? { ...decision, original: first } : decision);
  }
  return [...merged.values()];
}
