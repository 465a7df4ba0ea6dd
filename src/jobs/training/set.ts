import { UserError } from '../../corpus/problem.ts';
import type { Span } from '../../corpus/span.ts';
import {
  examplesOf,
  isReviewed,
  onlyOf,
  referenceExamplesOf,
  reviewedAttributes,
  thinOut,
  type Example,
  type Knowledge,
} from '../../extract/examples.ts';
import {
  preparePage,
  withBareWords,
  wordsOfSpan,
  type PreparedPage,
  type Reader,
} from '../../extract/prepare.ts';
import { isCheap, type Recipe } from '../../extract/recipe.ts';
import { NO_SPLIT, splitPages, type Split } from '../../extract/split.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { hashText, seededRandom } from '../../model/random.ts';
import type { Tensor } from '../../model/weights.ts';
import { pause } from '../../runtime/pause.ts';
import type { Corpus } from '../corpus.ts';
import type { Host, JobControl } from '../job.ts';
import { openEncoder } from '../open-encoder.ts';

export interface HeldOutPage {
  readonly page: PreparedPage;
  readonly answers: readonly Span[];
  /** The attributes that the page has no answers for, so that their proposals do not count. */
  readonly unreviewed?: readonly string[];
}

export interface TrainingSet {
  readonly split: Split;
  /** By page id. */
  readonly examples: ReadonlyMap<string, readonly Example[]>;
  /** By page id, for every page that the split names. */
  readonly heldOut: ReadonlyMap<string, HeldOutPage>;
  /** By page id, the spans that lie in what the model reads. */
  readonly spanCounts: ReadonlyMap<string, number>;
  /** By page id, for the attributes that train. */
  readonly knowledge: ReadonlyMap<string, Knowledge>;
  /** What a fine-tuned encoder learns from, and the features that chose it. Neither saw a held-out page. */
  readonly focus?: {
    readonly examples: readonly Example[];
    readonly features: ReadonlyMap<string, Tensor>;
  };
}

/** A page with more than its share of this many words has its passages with no label sampled. */
const MOST_WORDS = 1_000_000;
const STAGE = { en: 'Reading the labelled pages', ja: 'ラベル付きページを読み込み中' };

/** The tokenizer ends with this call: a large vocabulary would slow every garbage collection. */
export async function readTrainingSet(
  corpus: Corpus,
  encoder: EncoderFiles | undefined,
  recipe: Recipe,
  host: Host,
  control: JobControl,
): Promise<TrainingSet> {
  const reader = await openReader(encoder, recipe, host);
  const ids = await corpus.trainingIds();
  const stored = await Promise.all(ids.map((id) => corpus.knowledge(id)));
  const reviewed = reviewedAttributes(stored, corpus.attributes);
  const known = stored.map((knowledge) => onlyOf(knowledge, reviewed));
  if (!known.some(({ complete }) => complete)) throw nothingLabelled(corpus);
  const split = splitPages(
    ids.filter((_, index) => known[index].complete),
    isCheap(recipe),
  );
  const scored = new Set([...split.validation, ...split.test, ...split.folds.flat()]);
  const examples = new Map<string, Example[]>();
  const heldOut = new Map<string, HeldOutPage>();
  const spanCounts = new Map<string, number>();
  for (const [done, id] of ids.entries()) {
    control.report({ stage: STAGE, done, total: ids.length });
    await pause(control.signal);
    const page = preparePage(await corpus.page(id), reader);
    if (scored.has(id)) {
      const { spans, unreviewed } = known[done];
      const answers = spans.filter(({ attribute }) => isReviewed(known[done], attribute));
      heldOut.set(id, { page: withBareWords(page), answers, unreviewed });
    }
    examples.set(id, pageExamples(id, page, known[done], corpus, recipe.method, ids.length));
    spanCounts.set(id, known[done].spans.filter((span) => wordsOfSpan(page, span)).length);
  }
  const teaches = (id: string): boolean => spanCounts.get(id)! > 0;
  if (!ids.some(teaches)) {
    throw known.some(({ spans }) => spans.length > 0)
      ? outsideArticles(corpus)
      : nothingLabelled(corpus);
  }
  const spared = [...split.validation, ...split.test];
  const canSpare = ids.some((id) => teaches(id) && !spared.includes(id));
  const knowledge = new Map(ids.map((id, index) => [id, known[index]]));
  return { split: canSpare ? split : NO_SPLIT, examples, heldOut, spanCounts, knowledge };
}

export async function openReader(
  encoder: EncoderFiles | undefined,
  { method: kind, context }: Recipe,
  host: Host,
): Promise<Reader> {
  return { ...(await openEncoder(encoder, host)), method: { kind, context } };
}

/** `pages` is the number of pages that train, among which the words are shared out. */
export function pageExamples(
  id: string,
  page: PreparedPage,
  knowledge: Knowledge,
  { attributes }: Corpus,
  method: Recipe['method'],
  pages: number,
): Example[] {
  if (method === 'reference') return referenceExamplesOf(page, knowledge, attributes);
  return thinOut(
    examplesOf(page, knowledge, attributes),
    MOST_WORDS / pages,
    seededRandom(hashText(id)),
  );
}

function nothingLabelled({ category }: Corpus): UserError {
  return new UserError({
    en: `${category} has no labelled page to learn from. Label a page and mark it done, or add its _dist file with its pages. Corrections alone do not show which words are not values.`,
    ja: `${category} にはラベル付きのページがありません。ページにラベルを付けて完了にするか、_dist ファイルとそのページを追加してください。修正だけでは、どの語が値でないかを学習できません。`,
  });
}

function outsideArticles({ category }: Corpus): UserError {
  return new UserError({
    en: `Every label of ${category} lies outside its article, in the site's header or footer, which the model does not read.`,
    ja: `${category} のラベルはすべて記事本文の外（サイトのヘッダーやフッター）にあり、モデルはそこを読みません。`,
  });
}
