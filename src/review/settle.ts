import { comparePositions } from '../corpus/offsets.ts';
import { bySpanKey, spanKey, type Span, type Suggestion } from '../corpus/span.ts';
import type { Decision } from './decision.ts';
import { accept, move, reject, type Edit, type Reviewed } from './edit.ts';
import { bareSpan, isPeoples, type Mark } from './merge.ts';

/** Spans that should be values of a page, and spans that should not. They need not be on show. */
export interface Ruling {
  readonly keep?: readonly (Span | undefined)[];
  readonly drop?: readonly (Span | undefined)[];
}

/** Whether people have kept a span. Undefined if they have decided nothing about it. */
export type Verdicts = (span: Span) => boolean | undefined;

export function verdictsOf(decisions: readonly Decision[]): Verdicts {
  const kept = new Map(decisions.map((made) => [spanKey(made), made.verdict === 'accepted']));
  return (span) => kept.get(spanKey(span));
}

/**
 * Leaves a decision on every span of a ruling, even on an imported label that stays as it is, so
 * that the question is not asked again. A new value replaces those of its attribute that it overlaps.
 */
export function settle(page: Reviewed, ruling: Ruling): Edit {
  const shown = new Map(page.marks.map((mark) => [mark.key, mark]));
  const earlier = bySpanKey(page.decisions);
  const isKept = verdictsOf(page.decisions);
  const markOf = (span: Span & Partial<Suggestion>): Mark => {
    const key = spanKey(span);
    const { origin = 'suggested', confidence = span.confidence } = earlier.get(key) ?? {};
    return shown.get(key) ?? { ...bareSpan(span), key, status: 'suggested', origin, confidence };
  };
  const [keep, drop] = [ruling.keep ?? [], ruling.drop ?? []].map((spans) =>
    spans.flatMap((span) => (span ? markOf(span) : [])),
  );
  const unwanted = drop.filter((mark) => isKept(mark) !== false);
  const wanted = keep.filter((mark) => isKept(mark) !== true);

  const displaced = wanted
    .filter((mark) => !isPeoples(mark))
    .flatMap((mark) =>
      page.marks
        .filter((old) => isPeoples(old) && !keep.includes(old) && isRival(old, mark))
        .flatMap((old) => move(page, old, mark)),
    );
  const confirmed = wanted.map((mark): Mark => ({ ...mark, status: 'suggested' }));
  // Of two changes to one span, the later stands.
  const changes = [...reject(page, unwanted), ...accept(page, confirmed), ...displaced];
  return [...new Map(changes.map((change) => [change.key, change])).values()];
}

function isRival(a: Span, b: Span): boolean {
  return (
    a.attribute === b.attribute &&
    comparePositions(a.start, b.end) < 0 &&
    comparePositions(b.start, a.end) < 0
  );
}
