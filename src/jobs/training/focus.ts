import { CrfDecoder } from '../../extract/crf-decoder.ts';
import { findWalls } from '../../extract/crf-learner.ts';
import { examplesOf, type Example } from '../../extract/examples.ts';
import { narrowedPage, wordsInFocus } from '../../extract/focus.ts';
import { sentencePromises } from '../../extract/gate.ts';
import { preparePage } from '../../extract/prepare.ts';
import { isFocused, type Recipe } from '../../extract/recipe.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { hashText, seededRandom } from '../../model/random.ts';
import { weightsInMemory } from '../../model/weight-views.ts';
import { pause } from '../../runtime/pause.ts';
import type { Corpus } from '../corpus.ts';
import type { Host, JobControl } from '../job.ts';
import { TrainingRun } from './run.ts';
import { openReader, type TrainingSet } from './set.ts';

const STAGE = { en: 'Choosing the sentences to learn from', ja: '学習に使う文を選択中' };

/** For fine-tuning, trains the features first and lets them choose what the encoder learns from. */
export async function withFocus(
  set: TrainingSet,
  corpus: Corpus,
  encoder: EncoderFiles | undefined,
  recipe: Recipe,
  host: Host,
  control: JobControl,
): Promise<TrainingSet> {
  if (!isFocused(recipe)) return set;
  const { attributes } = corpus;
  const leftOut = [...set.split.validation, ...set.split.test];
  const run = new TrainingRun(attributes, recipe, set, undefined, control);
  const features = await run.trainFeatures(leftOut);
  const walls = findWalls(run.examplesWithout(leftOut), attributes.length);
  const judge = await CrfDecoder.load(weightsInMemory(features), walls);
  const reader = await openReader(encoder, recipe, host);
  const pages = [...set.knowledge].filter(([id]) => !leftOut.includes(id));
  const examples: Example[] = [];
  for (const [done, [id, knowledge]] of pages.entries()) {
    control.report({ stage: STAGE, done, total: pages.length });
    await pause(control.signal);
    const page = preparePage(await corpus.page(id), reader);
    const random = seededRandom(recipe.seed, hashText(id));
    const isKept = wordsInFocus(page, knowledge, sentencePromises(page, judge), random);
    examples.push(...examplesOf(narrowedPage(page, isKept), knowledge, attributes));
  }
  return { ...set, focus: { features, examples } };
}
