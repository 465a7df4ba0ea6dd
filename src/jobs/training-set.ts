import { UserError } from '../corpus/problem.ts';
import type { Span } from '../corpus/span.ts';
import { examplesOf, referenceExamplesOf, thinOut, type Example } from '../extract/examples.ts';
import { preparePage, type PreparedPage, type Reader } from '../extract/prepare.ts';
import { splitPages, type Split } from '../extract/split.ts';
import { hashText, seededRandom } from '../model/random.ts';
import { pause } from '../runtime/pause.ts';
import type { Corpus } from './corpus.ts';
import type { JobControl } from './job.ts';

export interface HeldOutPage {
  readonly page: PreparedPage;
  readonly answers: readonly Span[];
}

export interface TrainingSet {
  readonly split: Split;
  /** By page id, for the pages that train the model. */
  readonly examples: ReadonlyMap<string, readonly Example[]>;
  /** By page id, for every page that the split names. */
  readonly heldOut: ReadonlyMap<string, HeldOutPage>;
  /** The spans on the pages that train the model. */
  readonly spans: number;
}

/** Beyond this many words, passages with no label are sampled. It bounds time, memory and cache. */
const MOST_WORDS = 1_000_000;
const STAGE = { en: 'Reading the labelled pages', ja: 'ラベル付きページを読み込み中' };

/** `isCheap` says whether cross-validation is affordable. */
export async function readTrainingSet(
  corpus: Corpus,
  reader: Reader,
  isCheap: boolean,
  control: JobControl,
): Promise<TrainingSet> {
  const ids = await corpus.trainingIds();
  const known = await Promise.all(ids.map((id) => corpus.knowledge(id)));
  const split = splitPages(
    ids.filter((_, index) => known[index].complete),
    isCheap,
  );
  const spared = new Set([...split.validation, ...split.test]);
  const scored = new Set([...spared, ...split.folds.flat()]);
  const examples = new Map<string, Example[]>();
  const heldOut = new Map<string, HeldOutPage>();
  let spans = 0;
  for (const [done, id] of ids.entries()) {
    control.report({ stage: STAGE, done, total: ids.length });
    await pause(control.signal);
    const page = preparePage(await corpus.page(id), reader);
    if (scored.has(id)) heldOut.set(id, { page, answers: known[done].spans });
    if (spared.has(id)) continue;
    spans += known[done].spans.length;
    const sources = [page, known[done], corpus.attributes] as const;
    examples.set(
      id,
      reader.method.kind === 'reference'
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
  return { split, examples, heldOut, spans };
}
