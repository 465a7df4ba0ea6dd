/** What a model proposed on the pages that scored it, kept in its file so that errors can be seen. */
import * as v from 'valibot';
import { UserError } from '../../corpus/problem.ts';
import { spanKey, type Suggestion } from '../../corpus/span.ts';
import { fromThreshold, suggest, type Trial } from '../../extract/calibration.ts';
import { countPage, type PageCounts } from '../../extract/score.ts';
import { readSafetensors } from '../../formats/safetensors.ts';
import type { Calibration } from '../../model/manifest.ts';
import { repackModel, type Model } from '../../model/model-file.ts';

export interface HeldOutCandidate extends Suggestion {
  /** Whether it counted as a prediction in the model's scores. */
  readonly suggested: boolean;
}

export interface ScoredPage {
  readonly id: string;
  readonly counts: PageCounts;
  readonly candidates: readonly HeldOutCandidate[];
}

const CANDIDATES = 'held-out.json';
const Position = v.object({ line: v.number(), offset: v.number() });
const Candidate = v.object({
  attribute: v.string(),
  start: Position,
  end: Position,
  confidence: v.number(),
  suggested: v.boolean(),
});
const Pages = v.array(v.tuple([v.string(), v.array(Candidate)]));

/** `calibration` gives the confidences, and `scoredWith` chooses the spans that count. */
export function scoreTrials(
  ids: readonly string[],
  trials: readonly Trial[],
  calibration: Calibration,
  scoredWith = calibration,
): ScoredPage[] {
  return trials.map(({ answers, proposals }, nth) => {
    const predicted = suggest(proposals, scoredWith);
    const keys = new Set(predicted.map(spanKey));
    const candidates = suggest(proposals, fromThreshold(calibration, 0)).map((span) => ({
      ...span,
      suggested: keys.has(spanKey(span)),
    }));
    return { id: ids[nth], counts: countPage({ answers, predicted }), candidates };
  });
}

/** The entry of a model file that holds the candidates, if any page was scored. */
export function candidateEntries(pages: readonly ScoredPage[]): [string, { data: Blob }][] {
  const json = JSON.stringify(pages.map(({ id, candidates }) => [id, candidates]));
  return pages.length > 0 ? [[CANDIDATES, { data: new Blob([json]) }]] : [];
}

/** By page id. Undefined for a model whose file holds none. */
export async function heldOutCandidates({
  file,
}: Model): Promise<Map<string, HeldOutCandidate[]> | undefined> {
  const stored = (await readSafetensors(file)).tensors.get(CANDIDATES);
  if (!stored) return undefined;
  const pages = v.parse(Pages, JSON.parse(await stored.bytes.text()));
  return new Map(pages as [string, HeldOutCandidate[]][]);
}

/** A copy of the model that suggests every candidate from this confidence on. */
export function withThreshold(model: Model, threshold: number): Promise<Model> {
  const { method, heldOut } = model.manifest;
  if (method.kind !== 'crf') {
    throw new UserError({
      en: 'Only a model of the default method has a threshold.',
      ja: 'しきい値を変えられるのは、既定の手法で学習したモデルだけです。',
    });
  }
  return repackModel(model, {
    ...model.manifest,
    method: { ...method, calibration: fromThreshold(method.calibration, threshold) },
    heldOut: heldOut && { ...heldOut, laterThreshold: threshold },
  });
}
