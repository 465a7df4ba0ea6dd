import { bySpanKey, spanKey, type Span } from '../corpus/span.ts';
import type { Decision, Verdict } from './decision.ts';
import { bareSpan, isPeoples, type Mark } from './merge.ts';

/** The decision about one span, before and after. Undefined stands for none. */
export interface Change {
  readonly key: string;
  readonly before?: Decision;
  readonly after?: Decision;
}

/** One step of undo on one page. It changes a span at most once, and is empty if nothing changes. */
export type Edit = readonly Change[];

/** A page as the person who edits it sees it. */
export interface Reviewed {
  readonly decisions: readonly Decision[];
  readonly marks: readonly Mark[];
}

/** Accepts suggestions, and restores rejected spans. */
export function accept(page: Reviewed, marks: readonly Mark[]): Edit {
  const open = marks.filter(({ status }) => status === 'suggested' || status === 'rejected');
  const accepted = open.map((mark) => decide(mark, 'accepted'));
  return editTo(page, accepted);
}

export function reject(page: Reviewed, marks: readonly Mark[]): Edit {
  const standing = marks.filter(({ status }) => status !== 'rejected');
  const rejected = standing.map((mark) => decide(mark, 'rejected'));
  return editTo(page, rejected);
}

/** Adding a span that is already marked accepts that mark. */
export function add(page: Reviewed, span: Span): Edit {
  return addAll(page, [span]);
}

export function addAll(page: Reviewed, spans: readonly Span[]): Edit {
  const marks = new Map(page.marks.map((mark) => [mark.key, mark]));
  const added = spans.flatMap((span): Decision[] => {
    const known = marks.get(spanKey(span));
    if (known) return isPeoples(known) ? [] : [decide(known, 'accepted')];
    return [{ ...bareSpan(span), verdict: 'accepted', origin: 'added' }];
  });
  return editTo(page, added);
}

/** Relabels or resizes a mark, which accepts it. It keeps its origin and the span it began as. */
export function move(page: Reviewed, mark: Mark, to: Span): Edit {
  return moveAll(page, [[mark, to]]);
}

export function moveAll(page: Reviewed, moves: readonly (readonly [Mark, Span])[]): Edit {
  const decisions = moves.flatMap(([mark, to]) => {
    if (spanKey(to) === mark.key) return [];
    const first = mark.original ?? bareSpan(mark);
    const original = spanKey(first) === spanKey(to) ? undefined : first;
    return [decide(mark, 'replaced'), decide({ ...mark, ...bareSpan(to), original }, 'accepted')];
  });
  return editTo(page, decisions);
}

export function invert(edit: Edit): Edit {
  return edit.map(({ key, before, after }) => ({ key, before: after, after: before }));
}

export function applyEdit(decisions: readonly Decision[], edit: Edit): Decision[] {
  const result = bySpanKey(decisions);
  for (const { key, after } of edit) {
    if (after) result.set(key, after);
    else result.delete(key);
  }
  return [...result.values()];
}

/** False if a span that the edit changes has been decided otherwise since the edit was made. */
export function fits(decisions: readonly Decision[], edit: Edit): boolean {
  const current = bySpanKey(decisions);
  return edit.every(({ key, before }) => current.get(key)?.verdict === before?.verdict);
}

/** Whether two lists say the same of the same spans, in whatever order. */
export function sameDecisions(a: readonly Decision[], b: readonly Decision[]): boolean {
  if (a.length !== b.length) return false;
  const others = bySpanKey(b);
  return a.every((decision) => {
    const other = others.get(spanKey(decision));
    const [was, otherWas] = [decision, other].map((one) => one?.original && spanKey(one.original));
    return other?.verdict === decision.verdict && was === otherWas;
  });
}

/** The key of the span that an edit leaves on show, or that undoing one brings back. */
export function focusOf(edit: Edit): string {
  return (edit.find(({ after }) => after && after.verdict !== 'replaced') ?? edit[0]).key;
}

function decide(mark: Mark, verdict: Verdict): Decision {
  const { origin, original, confidence } = mark;
  return {
    ...bareSpan(mark),
    verdict,
    origin,
    ...(original && { original }),
    ...(confidence !== undefined && { confidence }),
  };
}

function editTo({ decisions }: Reviewed, wanted: readonly Decision[]): Edit {
  const current = bySpanKey(decisions);
  return Array.from(bySpanKey(wanted), ([key, after]) => ({
    key,
    before: current.get(key),
    after,
  }));
}
