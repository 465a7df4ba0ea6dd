import { UserError } from '../corpus/problem.ts';
import type { Span } from '../corpus/span.ts';
import { examplesOf, referenceExamplesOf, thinOut, type Example } from '../extract/examples.ts';
import { preparePage, type PreparedPage } from '../extract/prepare.ts';
import { isCheap, type Recipe } from '../extract/recipe.ts';
import { splitPages, type Split } from '../extract/split.ts';
import type { EncoderFiles } from '../model/encoder-files.ts';
import { hashText, seededRandom } from '../model/random.ts';
import { pause } from '../runtime/pause.ts';
import type { Corpus } from './corpus.ts';
import type { Host, JobControl } from './job.ts';
import { openEncoder } from './open-encoder.ts';

export interface HeldOutPage {
  readonly page: PreparedPage;
  readonly answers: readonly Span[];
}

export interface TrainingSet {
  readonly split: Split;
  /** By page id. */
  readonly examples: ReadonlyMap<string, readonly Example[]>;
  /** By page id, for every page that the split names. */
  readonly heldOut: ReadonlyMap<string, HeldOutPage>;
  readonly spanCounts: ReadonlyMap<string, number>;
}

/** Beyond this many words, passages with no label are sampled. It bounds time, memory and cache. */
export const MOST_WORDS = 1_000_000;
const STAGE = { en: 'Reading the labelled pages', ja: 'ラベル付きページを読み込み中' };

/** The tokenizer ends with this call: a large vocabulary would slow every garbage collection. */
export async function readTrainingSet(
  corpus: Corpus,
  encoder: EncoderFiles | undefined,
  recipe: Recipe,
  host: Host,
  control: JobControl,
): Promise<TrainingSet> {
  const method = { kind: recipe.method, context: recipe.context };
  const reader = { ...(await openEncoder(encoder, host)), method };
  const ids = await corpus.trainingIds();
  const known = await Promise.all(ids.map((id) => corpus.knowledge(id)));
  const split = splitPages(
    ids.filter((_, index) => known[index].complete),
    isCheap(recipe),
  );
  const scored = new Set([...split.validation, ...split.test, ...split.folds.flat()]);
  const examples = new Map<string, Example[]>();
  const heldOut = new Map<string, HeldOutPage>();
  for (const [done, id] of ids.entries()) {
    control.report({ stage: STAGE, done, total: ids.length });
    await pause(control.signal);
    const page = preparePage(await corpus.page(id), reader);
    if (scored.has(id)) {
      // Only the words' places are needed from here on, and the rest would keep the page's layout.
      const words = page.words.map(({ start, end }) => ({ start, end }));
      heldOut.set(id, { page: { ...page, words }, answers: known[done].spans });
    }
    const sources = [page, known[done], corpus.attributes] as const;
    examples.set(
      id,
      method.kind === 'reference'
        ? referenceExamplesOf(...sources)
        : thinOut(examplesOf(...sources), MOST_WORDS / ids.length, seededRandom(hashText(id))),
    );
  }
  if (![...examples.values()].flat().some(({ labels }) => labels.spans.length > 0)) {
    throw new UserError({
      en: `${corpus.category} has no labelled span to learn from. Add its _dist file with its pages, or mark some spans.`,
      ja: `${corpus.category} には学習できるラベルがありません。_dist ファイルとそのページを追加するか、値に印を付けてください。`,
    });
  }
  const spanCounts = new Map(ids.map((id, index) => [id, known[index].spans.length]));
  return { split, examples, heldOut, spanCounts };
}
