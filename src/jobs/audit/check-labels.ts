import { UserError } from '../../corpus/problem.ts';
import type { CrfLearner } from '../../extract/crf-learner.ts';
import { isReviewed } from '../../extract/examples.ts';
import { LITE_READER, preparePage } from '../../extract/prepare.ts';
import { DEFAULT_RECIPE } from '../../extract/recipe.ts';
import { secondOpinion } from '../../extract/second-opinion.ts';
import { foldsOf } from '../../extract/split.ts';
import { findingsOf } from '../../review/findings.ts';
import { pause } from '../../runtime/pause.ts';
import type { Corpus } from '../corpus.ts';
import type { Host, JobControl } from '../job.ts';
import { TrainingRun } from '../training/run.ts';
import { readTrainingSet } from '../training/set.ts';
import { inContext, type PageFinding } from './page-finding.ts';

export interface LabelCheck {
  readonly pages: number;
  readonly labels: number;
  /** The most suspect first. */
  readonly findings: readonly PageFinding[];
}

const STAGE = { en: 'Cross-validating the labels', ja: 'ラベルを交差検証中' };

/** Each of the pages is read by a `lite` model that learnt from the others, and never saw it. */
export async function checkLabels(
  corpus: Corpus,
  pageIds: readonly string[],
  host: Host,
  control: JobControl,
): Promise<LabelCheck> {
  const taught = new Set(await corpus.trainingIds());
  const ids = pageIds.filter((id) => taught.has(id));
  if (ids.length < 2) throw tooFewPages(corpus);
  const set = await readTrainingSet(corpus, undefined, DEFAULT_RECIPE, host, control);
  const { attributes } = corpus;
  const run = new TrainingRun(attributes, DEFAULT_RECIPE, set, undefined, control);

  const folds = foldsOf(ids);
  const findings: PageFinding[] = [];
  let labels = 0;
  for (const [index, leftOut] of folds.entries()) {
    const part = { index, count: folds.length };
    await run.train({ leftOut, stage: STAGE, part }, async ({ learner }) => {
      for (const id of leftOut) {
        await pause(control.signal);
        const [page, known] = await Promise.all([corpus.page(id), corpus.knowledge(id)]);
        const prepared = preparePage(page, LITE_READER);
        const opinion = secondOpinion(learner as CrfLearner, attributes, prepared, known.spans);
        for (const finding of findingsOf(opinion)) {
          // Nothing is omitted where nobody has looked for the attribute.
          const isAsked = finding.label || isReviewed(known, finding.proposal!.attribute);
          if (isAsked) findings.push(inContext(finding, page));
        }
        labels += opinion.labels.length;
      }
    });
  }
  findings.sort((a, b) => b.suspicion - a.suspicion);
  return { pages: ids.length, labels, findings };
}

function tooFewPages({ category }: Corpus): UserError {
  return new UserError({
    en: `${category} needs at least two labelled pages, since each is checked against the others. Add its _dist file with its pages.`,
    ja: `${category} にはラベル付きのページが 2 件以上必要です。各ページをほかのページと照らし合わせるためです。_dist ファイルとそのページを追加してください。`,
  });
}
