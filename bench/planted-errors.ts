import type { Page } from '../src/corpus/page.ts';
import { spanKey, type Span } from '../src/corpus/span.ts';
import { readWords, wordsIn } from '../src/extract/reading.ts';
import type { Corpus } from '../src/jobs/corpus.ts';
import { seededRandom, shuffled, type Random } from '../src/model/random.ts';
import { FINDING_KINDS, type FindingKind } from '../src/review/findings.ts';
import { liteTokenizer } from '../src/tokenize/lite.ts';

/** `truth` was taken out of the labels, and `wrong` was put in. */
export interface Planted {
  readonly kind: FindingKind;
  readonly pageId: string;
  readonly truth?: Span;
  readonly wrong?: Span;
}

/** Spoils a share of the labels, with the four kinds of error in turn. */
export async function plantErrors(
  corpus: Corpus,
  share: number,
  seed: number,
): Promise<{ spoilt: Corpus; planted: Planted[] }> {
  const random = seededRandom(seed);
  const labels = new Map<string, readonly Span[]>();
  for (const id of await corpus.trainingIds()) labels.set(id, (await corpus.knowledge(id)).spans);
  const all = [...labels].flatMap(([pageId, spans]) => spans.map((span) => ({ pageId, span })));
  const planted: Planted[] = [];
  for (const { pageId, span } of shuffled(all, random)) {
    if (planted.length >= Math.round(share * all.length)) break;
    const kind = FINDING_KINDS[planted.length % FINDING_KINDS.length];
    // As often as it is used, so that a wrong attribute is not given away by being rare.
    const other = all[Math.floor(random() * all.length)].span.attribute;
    const wrong = spoil(kind, span, other, await corpus.page(pageId), random);
    const spans = labels.get(pageId)!;
    if (wrong && spans.some((known) => spanKey(known) === spanKey(wrong))) continue;
    const truth = kind === 'needless' ? undefined : span;
    labels.set(pageId, [...spans.filter((known) => known !== truth), ...(wrong ? [wrong] : [])]);
    planted.push({ kind, pageId, truth, wrong });
  }
  const knowledge: Corpus['knowledge'] = async (id) => ({
    ...(await corpus.knowledge(id)),
    spans: labels.get(id)!,
  });
  return { spoilt: { ...corpus, knowledge }, planted };
}

function spoil(
  kind: FindingKind,
  span: Span,
  attribute: string,
  page: Page,
  random: Random,
): Span | undefined {
  if (kind === 'omission') return undefined;
  if (kind === 'attribute') return { ...span, attribute };
  const words = readWords(page, liteTokenizer, page.body);
  const { start, end } = wordsIn(words, page.text.indexes(span)!);
  const draw = (count: number): number => Math.floor(random() * count);
  // One edge moves by a word, or as many words elsewhere in the article get the label too.
  const shift = kind === 'needless' ? draw(words.length) - start : 0;
  const step = kind === 'boundary' ? 2 * draw(2) - 1 : 0;
  const [first, last] = draw(2) ? [start + step, end - 1] : [start, end - 1 + step];
  const [from, to] = [words[first + shift], words[last + shift]];
  if (first > last || !from || !to || from.line !== to.line) return span;
  return { ...span, ...page.text.positions({ start: from.start, end: to.end }) };
}
