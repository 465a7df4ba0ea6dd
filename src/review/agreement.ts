import type { Span } from '../corpus/span.ts';
import { pairSpans, type ErrorKind, type Pair } from '../extract/errors.ts';
import type { Ruling, Verdicts } from './settle.ts';

/** What one set of labels says of a page. */
export interface PageSpans {
  readonly spans: readonly Span[];
  /** Attributes that it says nothing of, because they were added later. */
  readonly silentOn?: readonly string[];
}

/** The numbers of spans in set A, in set B and in both. */
export interface Tally {
  a: number;
  b: number;
  same: number;
}

export interface PageAgreement extends Tally {
  readonly id: string;
  readonly differences: number;
  readonly unsettled: number;
}

export type Choice = 'a' | 'b' | 'both' | 'neither';

/** Set A's spans are the pairs' answers, and set B's their predictions. */
export function pairSets(a: PageSpans, b: PageSpans): Pair[] {
  const silent = [...(a.silentOn ?? []), ...(b.silentOn ?? [])];
  const [answers, predicted] = [a, b].map(({ spans }) =>
    spans.filter(({ attribute }) => !silent.includes(attribute)),
  );
  return pairSpans({ answers, predicted });
}

/** With no attribute, every pair is wanted. */
export function concerns({ answer, predicted }: Pair, attribute: string | undefined): boolean {
  return !attribute || answer?.attribute === attribute || predicted?.attribute === attribute;
}

/** The share of all spans that the other set has too, which is the F1 of either against the other. */
export function agreementOf({ a, b, same }: Tally): number {
  return a + b === 0 ? 1 : (2 * same) / (a + b);
}

export function rulingFor(pairs: readonly Pair[], choice: Choice): Ruling {
  const [a, b] = [pairs.map(({ answer }) => answer), pairs.map(({ predicted }) => predicted)];
  if (choice === 'a') return { keep: a, drop: b };
  if (choice === 'b') return { keep: b, drop: a };
  return choice === 'both' ? { keep: [...a, ...b] } : { drop: [...a, ...b] };
}

/** How people's decisions settle a difference. Undefined until each of its spans has one. */
export function choiceOf({ answer, predicted }: Pair, isKept: Verdicts): Choice | undefined {
  const [a, b] = [answer && isKept(answer), predicted && isKept(predicted)];
  if ((answer && a === undefined) || (predicted && b === undefined)) return undefined;
  // To drop the only span is to side with the set that lacks it.
  const [forA, forB] = [a ?? !b, b ?? !a];
  if (forA === forB) return forA ? 'both' : 'neither';
  return forA ? 'a' : 'b';
}

/** How far two sets agree, as plain data. */
export interface Agreement {
  readonly overall: Tally;
  readonly kinds: Record<ErrorKind, number>;
  readonly attributes: Map<string, Tally>;
  readonly pages: PageAgreement[];
}

export function noAgreement(): Agreement {
  const kinds = { missed: 0, spurious: 0, boundary: 0, attribute: 0 };
  return { overall: noTally(), kinds, attributes: new Map(), pages: [] };
}

/** `only` narrows every figure but those by attribute. */
export function addPage(
  { overall, kinds, attributes, pages }: Agreement,
  page: { readonly id: string; readonly pairs: readonly Pair[]; readonly isKept: Verdicts },
  only?: string,
): void {
  const own = { ...noTally(), id: page.id, differences: 0, unsettled: 0 };
  const count = (span: Span | undefined, side: keyof Tally): void => {
    if (!span) return;
    if (!attributes.has(span.attribute)) attributes.set(span.attribute, noTally());
    attributes.get(span.attribute)![side]++;
    if (only && span.attribute !== only) return;
    own[side]++;
    overall[side]++;
  };
  for (const pair of page.pairs) {
    count(pair.answer, 'a');
    count(pair.predicted, 'b');
    if (pair.kind === 'match') count(pair.answer, 'same');
    else if (concerns(pair, only)) {
      kinds[pair.kind]++;
      own.differences++;
      if (!choiceOf(pair, page.isKept)) own.unsettled++;
    }
  }
  pages.push(own);
}

function noTally(): Tally {
  return { a: 0, b: 0, same: 0 };
}
